import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { CLIENTS, type Client, isClient } from "../../../protocol/sessions/clients.js";
import { examples, positiveInteger, workspaceOption, repeated } from "../../arguments.js";
import type { ConnectOptions } from "./connect.js";
import type { AnswerOptions, ApprovalOptions, DecisionOptions, EvidenceOptions } from "./steer.js";
import type { ListOptions } from "./watch.js";

type Json = { json?: boolean };

const watch = (): Promise<typeof import("./watch.js")> => import("./watch.js");
const steer = (): Promise<typeof import("./steer.js")> => import("./steer.js");

export function addSessionCommands(program: Command): void {
  addAgentCommands(program);
  const session = program.command("session").description("watch and steer agents' sessions");
  addWatchCommands(session);
  addSteerCommands(session);
  addEvidenceCommands(session);
  program
    .command("approvals")
    .description("show or change the approved clients and models")
    .option("--clients <list>", "comma-separated, or `all` or `none`")
    .option("--models <list>", "comma-separated patterns, or `all` or `none`")
    .option("--json", "print JSON")
    .addHelpText("after", examples('approvals --clients claude_code,codex --models "claude-*"'))
    .action(async (options: ApprovalOptions) => (await steer()).approvals(options));
}

function addAgentCommands(program: Command): void {
  program
    .command("connect")
    .description("connect a coding agent: print or write its configuration, and check it")
    .addArgument(new Argument("<client>").choices(CLIENTS).argParser(clientNamed))
    .addOption(workspaceOption())
    .option("--write", "merge it into the client's files in this repository")
    .option("--no-hooks", "leave out the hooks that report edits")
    .option("--json", "print JSON")
    .addHelpText("after", examples("connect claude_code --write"))
    .action(async (client: Client, options: ConnectOptions) =>
      (await import("./connect.js")).connect(client, options),
    );
  program
    .command("mcp")
    .description("run the MCP server on standard input and output")
    .action(async () => (await import("../../../agent/mcp/server.js")).serveMcp(process.env));
  program
    .command("hook")
    .description("handle one hook event of a coding client, read from standard input")
    .argument("[settings...]", "such as MADEBOOK_URL=…, in place of variables")
    .action(async (settings: string[]) =>
      (await import("../../../agent/hooks/hook.js")).runHook(settings),
    );
}

function clientNamed(text: string): Client {
  const name = text.trim().toLowerCase().replaceAll("-", "_");
  const client = name === "claude" ? "claude_code" : name;
  if (isClient(client)) return client;
  throw new InvalidArgumentError(`It must be one of ${CLIENTS.join(", ")}.`);
}

function addWatchCommands(session: Command): void {
  session
    .command("list")
    .description("list the live and the stopped sessions")
    .option("--all", "include those that ended or were abandoned")
    .addOption(workspaceOption())
    .option("--json", "print JSON")
    .action(async (options: ListOptions) => (await watch()).listSessions(options));
  session
    .command("show")
    .description("show a session: its state, plan, evidence gate and timeline")
    .argument("<session>", "its id", positiveInteger)
    .option("--brief", "print the brief that it was last given")
    .option("--json", "print JSON")
    .action(async (id: number, options: Json & { brief?: boolean }) =>
      (await watch()).showSession(id, options),
    );
  session
    .command("attention")
    .description("list all that waits for a person")
    .addOption(workspaceOption())
    .option("--json", "print JSON")
    .action(async (options: ListOptions) => (await watch()).showAttention(options));
  session
    .command("pull-requests")
    .description("list the open pull requests, or say why one passes the rules, waits or fails")
    .argument("[id]", "from the list", positiveInteger)
    .addOption(workspaceOption())
    .option("--json", "print JSON")
    .action(async (id: number | undefined, options: ListOptions) =>
      id === undefined
        ? (await watch()).listPullRequests(options)
        : (await watch()).showPullRequest(id, options),
    );
}

function addSteerCommands(session: Command): void {
  session
    .command("answer")
    .description("answer a decision request or a blocker, or rule on a violation")
    .argument("<matter>", "its id, from `session attention`", positiveInteger)
    .argument("[answer]")
    .addOption(new Option("--approve", "approve the proposal, or allow the violation"))
    .addOption(new Option("--reject", "reject it").conflicts("approve"))
    .option("--remember", "also make it an active decision, for what the question concerned")
    .addOption(
      new Option(
        "--applies-to <path>",
        "remember it for this path or symbol instead; can be repeated",
      )
        .argParser(repeated)
        .implies({ remember: true }),
    )
    .option("--json", "print JSON")
    .addHelpText("after", examples('session answer 4 "Refund to the original card." --remember'))
    .action(async (id: number, text: string | undefined, options: AnswerOptions) =>
      (await steer()).answer(id, text, options),
    );
  session
    .command("change-ruling")
    .description("replace the ruling on a violation with the opposite one")
    .argument("<matter>", "its id, from `session show`", positiveInteger)
    .argument("<reason>")
    .addOption(new Option("--approve", "allow it after all"))
    .addOption(new Option("--reject", "have it undone after all").conflicts("approve"))
    .option("--json", "print JSON")
    .action(async (id: number, reason: string, options: AnswerOptions, command: Command) => {
      if (!options.approve && !options.reject) command.error("error: pass --approve or --reject");
      await (await steer()).changeRuling(id, reason, options);
    });
  for (const [verb, outcome] of [
    ["approve", "approved"],
    ["reject", "rejected"],
  ] as const) {
    session
      .command(`${verb}-plan`)
      .description(`${verb} a plan that waits for a lead`)
      .argument("<session>", "its id", positiveInteger)
      .argument("[note]")
      .option("--revision <number>", "only if the plan is still this revision", positiveInteger)
      .option("--json", "print JSON")
      .action(async (id: number, note: string | undefined, options: Json & { revision?: number }) =>
        (await steer()).reviewPlan(id, { outcome, note, revision: options.revision }, options),
      );
  }
  for (const [verb, description] of [
    ["approve", "approve a decision that an agent proposed for future briefs"],
    ["reject", "reject a decision that an agent proposed"],
    ["retire", "take a decision, such as a remembered answer, out of future briefs"],
  ] as const) {
    session
      .command(`${verb}-decision`)
      .description(description)
      .argument("<key>", "from `session attention` or `session answer --remember`")
      .option("--revision <number>", "the version that you read", positiveInteger, 1)
      .addOption(workspaceOption())
      .option("--json", "print JSON")
      .action(async (key: string, options: DecisionOptions) =>
        (await steer()).reviewDecision(key, verb, options),
      );
  }
  for (const [verb, description] of [
    ["pause", "halt a session until its next brief"],
    ["stop", "halt a session, and any other on its work, until it is resumed"],
    ["resume", "lift a pause or a stop, also after the session has ended"],
  ] as const) {
    session
      .command(verb)
      .description(description)
      .argument("<session>", "its id", positiveInteger)
      .argument("[reason]")
      .option("--json", "print JSON")
      .action(async (id: number, reason: string | undefined, options: Json) =>
        (await steer()).pauseStopOrResume(id, verb, reason, options),
      );
  }
}

function addEvidenceCommands(session: Command): void {
  session
    .command("confirm-evidence")
    .description("confirm evidence that an agent reported")
    .argument("<evidence>", "its id, from `session show`", positiveInteger)
    .option("--status <status>", "what was found, if that differs: failed, partial, …")
    .option("--json", "print JSON")
    .action(async (id: number, options: EvidenceOptions) =>
      (await steer()).confirmEvidence(id, options),
    );
  session
    .command("add-evidence")
    .description("add evidence that CI or a person observed")
    .argument("<session>", "its id", positiveInteger)
    .argument("<kind>", "unit_test, integration_test, browser, security_review, human_review, …")
    .argument("<label>")
    .option("--status <status>", "passed, failed, partial, not_run or unavailable", "passed")
    .option("--url <url>", "where to see it")
    .option("--json", "print JSON")
    .action(async (id: number, kind: string, label: string, options: EvidenceOptions) =>
      (await steer()).addEvidence(id, { kind, label }, options),
    );
}
