// What a repository defines to be run by name: package scripts, targets, tasks and shell scripts.
import { folderOf, nameOf } from "../../../model/paths.js";
import type { Document } from "../document.js";
import { scriptRunnerOf } from "../lockfiles.js";
import type { Evidence } from "../proposal.js";
import type { Survey } from "../survey.js";

export interface Target {
  readonly folder: string;
  /** "npm" stands for every runner of a package.json, and "sh" for a script's file. */
  readonly runner: string;
  readonly name: string;
  readonly command: string;
  /** The lines that it runs. */
  readonly body: readonly string[];
  readonly evidence: Evidence;
}

/** A target with a parameter that has no default cannot be run as it stands. */
const TASK_FILES: readonly (readonly [file: RegExp, runner: string, target: RegExp])[] = [
  [/(?:^|\/)(?:GNUm|[Mm])akefile$/, "make", /^([\w.-]+(?: +[\w.-]+)*)\s*::?(?![:=])/],
  [/(?:^|\/)\.?justfile$/i, "just", /^@?([\w-]+)(?: +(?:\*\w+|\$?\w+=\S+))* *:(?!=)/],
  [/(?:^|\/)taskfile(?:\.dist)?\.ya?ml$/i, "task", /^ {2}([\w:-]+):(?: |$)/],
  [/(?:^|\/)Rakefile$/, "rake", /^(?:task|\S+Task\.new)[ (]+[:"']?(\w+)/],
  [/(?:^|\/)gulpfile\.[cm]?js$/, "gulp", /^(?:gulp\.task\(["']|exports\.)([\w:-]+)/],
  [/(?:^|\/)tox\.ini$/, "tox -e", /^\[testenv:([\w-]+)\]/],
];
const SCRIPT = /(?:^|\/)(?:scripts?|bin|hack|tools)\/[\w-]+(?:\.(?:ba)?sh)?$/;
const MOST_FILES = 60;
const MOST_TARGETS_A_FILE = 500;
const LONGEST_BODY = 30;

export async function targetsOf(survey: Survey): Promise<Target[]> {
  const read = (pattern: RegExp): Promise<Document[]> => survey.readNamed(pattern, MOST_FILES);
  const found = await Promise.all([
    packageScripts(survey),
    ...TASK_FILES.map(async ([file, runner, target]) =>
      (await read(file)).flatMap((document) =>
        targetsIn(document, runner, target).slice(0, MOST_TARGETS_A_FILE),
      ),
    ),
    read(SCRIPT).then((documents) => documents.flatMap(shellScript)),
  ]);
  return found.flat();
}

async function packageScripts(survey: Survey): Promise<Target[]> {
  const scripted = [...survey.manifests, ...survey.testManifests]
    .filter(({ format, digest }) => /^(?:package\.json|composer)/.test(format) && digest.scripts)
    .slice(0, MOST_FILES);
  const documents = await survey.read(scripted.map(({ path }) => path));
  return scripted.flatMap((manifest) => {
    const document = documents.get(manifest.path);
    if (!document) return [];
    const runner = manifest.format === "package.json" ? "npm" : "composer";
    const tool = runner === "npm" ? scriptRunnerOf(survey, manifest) : runner;
    const from = document.findOr(0, (line) => line.includes('"scripts"'));
    return manifest.digest.scripts!.slice(0, MOST_TARGETS_A_FILE).map(({ name, value }) => ({
      folder: manifest.folder,
      runner,
      name,
      command: `${tool} ${tool === "deno" ? "task" : "run"} ${name}`,
      body: [value],
      evidence: document.cite(document.findOr(from, (line) => line.includes(`"${name}":`))),
    }));
  });
}

function targetsIn(document: Document, runner: string, target: RegExp): Target[] {
  const { path, lines } = document;
  const from = runner === "task" ? lines.findIndex((line) => line.startsWith("tasks:")) : -1;
  return lines.flatMap((line, position) => {
    const names = position > from ? target.exec(line)?.[1]?.split(/ +/) : undefined;
    if (names === undefined) return [];
    const below = lines.slice(position + 1, position + LONGEST_BODY);
    const end = below.findIndex((each) => target.test(each) || /^\S/.test(each));
    const body = below
      .slice(0, end < 0 ? undefined : end)
      .map((each) => each.replace(/^[\s@-]+/, ""));
    const shared = { folder: folderOf(path), runner, body, evidence: document.cite(position) };
    return names.map((name) => ({ ...shared, name, command: `${runner} ${name}` }));
  });
}

/** It is run from the folder above its own. */
function shellScript(document: Document): Target[] {
  const { path, lines } = document;
  if (!/^#!.*\b(?:ba)?sh\b/.test(lines[0]!)) return [];
  const name = `${nameOf(folderOf(path))}/${nameOf(path)}`;
  const body = lines.slice(0, LONGEST_BODY).map((line) => line.trim());
  const folder = folderOf(folderOf(path));
  return [
    { folder, runner: "sh", name, command: `bash ${name}`, body, evidence: document.cite(0) },
  ];
}
