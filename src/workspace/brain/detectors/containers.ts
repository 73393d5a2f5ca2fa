import { tableOf, textOf, textsOf } from "../../../engine/manifests/values.js";
import { parseYamlTable } from "../../../engine/manifests/yaml.js";
import { isTable } from "../../../model/tables.js";
import { code, listed } from "../../../model/wording.js";
import type { Document } from "../document.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

const MOST_FILES = 4;
const MOST_SERVICES = 12;
const FROM = /^\s*FROM\s+(?:--\S+\s+)*(\S+)(?:\s+AS\s+(\S+))?/i;

/** Base images, the services of compose files, and which service needs which. */
export async function detectContainers(survey: Survey): Promise<Proposal[]> {
  const read = async (format: string): Promise<Document[]> => {
    const manifests = survey.manifests.filter((manifest) => manifest.format === format);
    const paths = manifests
      .map(({ path }) => path)
      .filter((path) => !path.includes(".devcontainer/"));
    const plainestFirst = paths.sort((left, right) => left.length - right.length);
    return [...(await survey.read(plainestFirst.slice(0, MOST_FILES))).values()];
  };
  const proposals = (await read("dockerfile")).flatMap(baseImage);
  for (const document of await read("compose")) proposals.push(...(await services(document)));
  return proposals;
}

/** The image that the last stage rests on, through earlier stages. */
function baseImage(document: Document): Proposal[] {
  const stages = new Map<string, { image: string; position: number }>();
  let last;
  for (const [position, line] of document.lines.entries()) {
    const [, image, stage] = FROM.exec(line) ?? [];
    if (image === undefined) continue;
    last = stages.get(image) ?? { image: image.replace(/@sha256:.*/, ""), position };
    if (stage !== undefined) stages.set(stage, last);
  }
  if (!last || last.image.includes("$")) return [];
  const text = `Docker: ${code(document.path)} builds on ${code(last.image)}`;
  const evidence = [document.cite(last.position)];
  const listings = [{ folder: "", label: `${code(last.image)} (base of ${code(document.path)})` }];
  return [
    {
      key: `image ${document.path}`,
      part: "stack",
      category: "containers",
      usefulness: "inventory",
      text,
      evidence,
      listings,
    },
  ];
}

async function services(document: Document): Promise<Proposal[]> {
  const entries = [...tableOf(await parseYamlTable(document.text), "services")].slice(
    0,
    MOST_SERVICES,
  );
  const start = document.findOr(0, (line) => line.startsWith("services"));
  return entries.flatMap(([name, definition]): Proposal[] => {
    const service = tableOf(definition);
    const opening = document.findOr(
      start,
      (line) => line.trim() === `${name}:` && /^\s{1,4}\S/.test(line),
    );
    const cite = (key: string): Proposal["evidence"] => [
      document.cite(document.findOr(opening, (line) => line.trimStart().startsWith(key))),
    ];

    const image = textOf(service.get("image"))?.replace(/@sha256:.*/, "");
    const needed = service.get("depends_on");
    const needs = isTable(needed) ? [...tableOf(needed).keys()] : textsOf(needed);
    const proposals: Proposal[] = [];
    if (image !== undefined && !image.includes("$") && !service.has("build")) {
      const text = `${code(image)} runs as the compose service ${code(name)}`;
      proposals.push({
        key: `service ${name}`,
        part: "stack",
        category: "containers",
        text,
        evidence: cite("image"),
        usefulness: "inventory",
        listings: [{ folder: "", label: `${code(image)} (compose service ${code(name)})` }],
      });
    }
    if (needs.length > 0) {
      const text = `In ${code(document.path)}, the service ${code(name)} depends on ${listed(needs.map(code))}`;
      proposals.push({
        key: `service ${name} needs`,
        part: "data_flow",
        category: null,
        text,
        evidence: cite("depends_on"),
        usefulness: "layout",
        listings: [{ folder: "", label: `${code(name)} depends on ${listed(needs.map(code))}` }],
      });
    }
    return proposals;
  });
}
