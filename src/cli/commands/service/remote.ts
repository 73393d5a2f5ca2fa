import { Option, type Command } from "commander";
import { examples, workspaceOption } from "../../arguments.js";
import { addSelectionOptions } from "../selection-options.js";
import type { QuestionFlags } from "./questions.js";
import type { RepositoryFlags } from "./repositories.js";
import type { WorkspaceSelectionFlags } from "./workspaces.js";

const ON_A_SERVER = "\nThese commands call the server at MADEBOOK_URL with MADEBOOK_TOKEN.";
const REPOSITORY = ["<repository>", "its id or its name"] as const;
const JSON_FLAG = ["--json", "print JSON"] as const;
const WAIT_FLAG = ["--wait", "wait until it is indexed, and fail if that fails"] as const;

function inWorkspace(command: Command): Command {
  return command.addOption(workspaceOption());
}

function withFields(command: Command): Command {
  return command
    .option("--name <name>", "how answers name it")
    .option("--branch <branch>", "follow this in place of the remote's default branch")
    .option("--token-file <file>", "read a forge token from a file, or from stdin with -")
    .addOption(
      new Option("--ssh-key-file <file>", "read a deploy key from a file").conflicts("tokenFile"),
    )
    .option(...WAIT_FLAG)
    .option(...JSON_FLAG);
}

export function addWorkspaceCommands(workspace: Command): void {
  const load = (): Promise<typeof import("./workspaces.js")> => import("./workspaces.js");
  workspace.addHelpText("after", ON_A_SERVER);
  workspace
    .command("create <name>")
    .description("create a workspace")
    .option(...JSON_FLAG)
    .action(async (name: string, flags: { json?: boolean }) => (await load()).create(name, flags));
  workspace
    .command("list")
    .description("list the workspaces that the token reaches")
    .option(...JSON_FLAG)
    .action(async (flags: { json?: boolean }) => (await load()).list(flags));
  inWorkspace(addSelectionOptions(workspace.command("select")))
    .description("select the files that a task needs, from all of a workspace's repositories")
    .option("--branch <branch>", "answer from this branch, where it is indexed")
    .action(async (task: string | undefined, flags: WorkspaceSelectionFlags) =>
      (await load()).select(task, flags),
    );
}

export function addRepositoryCommands(repo: Command): void {
  const load = (): Promise<typeof import("./repositories.js")> => import("./repositories.js");
  const declare = (
    name: string,
    action: Exclude<keyof Awaited<ReturnType<typeof load>>, "idOf">,
    description: string,
  ): Command =>
    inWorkspace(repo.command(name))
      .description(description)
      .action(async (argument: string, flags: RepositoryFlags) =>
        (await load())[action](argument, flags),
      );

  repo.addHelpText("after", ON_A_SERVER);
  withFields(declare("add", "add", "connect a repository, and print its webhook"))
    .argument("<url>", "its https or ssh URL")
    .addHelpText(
      "after",
      examples("repo add https://github.com/acme/shop.git --token-file - --wait"),
    );
  declare("status", "status", "show each repository's state, or each branch's of one")
    .argument("[repository]", REPOSITORY[1])
    .option(...JSON_FLAG);
  declare("reindex", "reindex", "fetch a repository and index it now")
    .argument(...REPOSITORY)
    .option("--branch <branch>", "another branch than the default one")
    .option(...WAIT_FLAG)
    .option(...JSON_FLAG);
  withFields(declare("change", "change", "change a repository's URL, name, branch or credential"))
    .argument(...REPOSITORY)
    .option("--url <url>", "its new URL")
    .option("--no-branch", "follow the remote's default branch again")
    .addOption(
      new Option("--no-credential", "remove the stored credential").conflicts([
        "tokenFile",
        "sshKeyFile",
      ]),
    );
  declare("webhook", "showWebhook", "print a repository's webhook")
    .argument(...REPOSITORY)
    .option(...JSON_FLAG);
  declare("remove", "remove", "remove a repository, its clone and its snapshots").argument(
    ...REPOSITORY,
  );
  addQuestions(repo);
}

function addQuestions(repo: Command): void {
  const load = (): Promise<typeof import("./questions.js")> => import("./questions.js");
  const declare = (name: string, description: string): Command =>
    inWorkspace(repo.command(name))
      .description(description)
      .argument(...REPOSITORY)
      .option(
        "--file <path>",
        "the file or folder that defines the symbol, to pick among namesakes",
      )
      .option("--branch <branch>", "answer from this branch, where it is indexed")
      .option(...JSON_FLAG);

  declare("impact", "list what depends on a path or a symbol, in all of the workspace")
    .argument("[paths...]", "files or folders, from the repository's root")
    .option("--symbol <name>", "name, Container.name, or a route")
    .addHelpText("after", examples("repo impact money src/format.ts"))
    .action(async (repository: string, paths: string[], flags: QuestionFlags) =>
      (await load()).impact(repository, paths, flags),
    );
  declare("refs", "list every use of a symbol or a route, in all of the workspace")
    .argument("<symbol>", "name, Container.name, or a route")
    .addHelpText(
      "after",
      examples("repo refs money formatPrice", 'repo refs api "GET /articles/feed"'),
    )
    .action(async (repository: string, symbol: string, flags: QuestionFlags) =>
      (await load()).refs(repository, symbol, flags),
    );
}
