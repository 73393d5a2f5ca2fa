// The commands that CI runs and that documents tell people to run.
import { listOf, tableOf, textOf, textsOf } from "../../../engine/manifests/values.js";
import { parseYamlTable } from "../../../engine/manifests/yaml.js";
import { folderOf, joinPath } from "../../../model/paths.js";
import type { Document } from "../document.js";
import type { Evidence } from "../proposal.js";
import { passagesOf } from "../prose.js";
import { reachOf, RULE_FILE } from "../rule-files.js";
import type { Survey } from "../survey.js";

export interface Mention {
  readonly by: "ci" | "docs";
  readonly command: string;
  /** Where it may be meant to run, the likeliest first. */
  readonly folders: readonly string[];
  readonly cite: () => Evidence;
}

const CI_FILE =
  /^\.(?:github|gitea|forgejo)\/(?:workflows|actions)\/(?!.*(?:release|deploy|publish|nightly)).*\.ya?ml$|^\.(?:gitlab-ci|travis|drone|woodpecker(?:\/[^/]+)?|circleci\/config)\.ya?ml$|^(?:azure|bitbucket)-pipelines\.yml$/;
const GUIDE =
  /(?:^|\/)(?:readme|contributing|develop(?:ment|ing|ers?)|hacking|building|(?:[\w-]{1,20}-)?test(?:s|ing)|(?:contributing|development)\/[\w-]+)\.(?:mdx?|rst|adoc)$/i;
const FROM_THE_ROOT = /\b(?:project|repo(?:sitory)?)(?:'s)? root|\broot (?:of|dir|folder)/i;
const FROM_A_FOLDER = /\b(?:from|in|inside|into|to) (?:the )?`([\w./-]+)`/gi;
/** From "do not run" to the end of its sentence. */
const WARNING =
  /\b(?:not|never|don't|avoid|instead of) (?:run(?:ning)? |us(?:e|ing) )?(?=`)(?:`[^`]*`|[^.`;,])*/gi;
const COMMAND_KEYS = ["run", "script", "command", "commands"];
/** `$ `, `(venv) me@host:~$ `, `PS C:\> `. */
const PROMPT = /^ ?(?:\(\S+\) ?)?(?:PS )?\S*[$>%❯] /;
const MOST_FILES = 40;
const MOST_COMMANDS_A_FILE = 500;
const MOST_FOLDERS = 5;
const DEEPEST_STEP = 8;

export async function mentionsOf(survey: Survey): Promise<Mention[]> {
  const read = (pattern: RegExp): Promise<Document[]> => survey.readNamed(pattern, MOST_FILES);
  const [workflows, ...guides] = await Promise.all([read(CI_FILE), read(RULE_FILE), read(GUIDE)]);
  const byFile = [...guides.flat().map(inGuide), ...(await Promise.all(workflows.map(inWorkflow)))];
  return byFile.flatMap((mentions) => mentions.slice(0, MOST_COMMANDS_A_FILE));
}

async function inWorkflow(document: Document): Promise<Mention[]> {
  const seen = new Set<unknown>();
  function walk(node: unknown, inherited: string, depth: number): Mention[] {
    if (typeof node !== "object" || seen.has(node) || depth > DEEPEST_STEP) return [];
    seen.add(node);
    const table = tableOf(node);
    const stated =
      table.get("working-directory") ?? tableOf(table, "defaults", "run").get("working-directory");
    const folder = textOf(stated) ?? inherited;
    const script = COMMAND_KEYS.flatMap((key) => textsOf(table.get(key))).join("\n");
    return [
      ...inScript("ci", script, [joinPath("", folder) ?? folder], document, 0),
      ...[...table.values(), ...listOf(node)].flatMap((inner) => walk(inner, folder, depth + 1)),
    ];
  }
  // A workflow that is no YAML runs nothing.
  return walk(await parseYamlTable(document.text).catch(() => undefined), "", 0);
}

function inGuide(document: Document): Mention[] {
  const home = RULE_FILE.test(document.path) ? reachOf(document).folder : folderOf(document.path);
  let named: string[] = [];
  let section: string | undefined;
  return passagesOf(document).flatMap(({ kind, text, position, headings }) => {
    if (section !== headings.at(-1)) named = [];
    section = headings.at(-1);
    if (kind !== "code") {
      const folders = [...text.matchAll(FROM_A_FOLDER), ...text.matchAll(/\bcd ([\w./-]+)/g)];
      if (folders.length > 0) named = folders.flatMap(([, folder]) => joinPath("", folder!) ?? []);
      else if (FROM_THE_ROOT.test(text)) named = [""];
    }
    const scripts =
      kind === "code"
        ? [text]
        : text
            .replace(WARNING, "")
            .split("`")
            // In a sentence, one word names a tool and is no command.
            .filter((words, at) => at % 2 === 1 && /[ /]/.test(words));
    return scripts.flatMap((script) =>
      inScript("docs", script, [...named.slice(0, MOST_FOLDERS), home, ""], document, position),
    );
  });
}

/** Follows `cd`, and leaves out prompts and comments. */
function inScript(
  by: Mention["by"],
  script: string,
  start: readonly string[],
  document: Document,
  from: number,
): Mention[] {
  let folders = start;
  return script
    .replace(/\\\n/g, " ")
    .split(/\n|&&|;/, MOST_COMMANDS_A_FILE)
    .flatMap((line) => {
      const command = line
        .replace(/\s+/g, " ")
        .replace(PROMPT, "")
        .replace(/(?:^| )#.*/, "")
        .trim();
      const target = /^(?:cd|pushd) (\S+)$/.exec(command)?.[1];
      if (target === undefined) {
        const opening = command.split(" ").slice(0, 4).join(" ");
        const cite = (): Evidence =>
          document.cite(document.findOr(from, (each) => each.includes(opening)));
        return command === "" ? [] : { by, command, folders, cite };
      }
      folders = folders.flatMap((folder) => joinPath(folder, target) ?? []);
      return [];
    });
}
