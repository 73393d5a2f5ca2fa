import { foldersAbove } from "../../../model/paths.js";
import { clipped, code, listed } from "../../../model/wording.js";
import { naming } from "../document.js";
import type { Proposal } from "../proposal.js";
import { type Manifest, type Survey } from "../survey.js";
import { ecosystemOf } from "../tables/ecosystems.js";

const MOST_PACKAGES = 10;
const SMALLEST_SHARE = 0.005;
const MOST_DEPENDENCIES = 6;
const LONGEST_DESCRIPTION = 200;

/** The largest packages of a repository that has several, and which of the others each needs. */
export async function detectPackages(survey: Survey): Promise<Proposal[]> {
  const packages = new Map<string, Manifest>();
  for (const manifest of survey.manifests) {
    const isPackage = manifest.digest.name !== undefined && ecosystemOf(manifest) !== undefined;
    if (isPackage && !packages.has(manifest.folder)) packages.set(manifest.folder, manifest);
  }
  const bytes = new Map<Manifest, number>();
  for (const id of survey.sources) {
    const file = survey.index.files[id]!;
    const owner = packages.get(
      foldersAbove(file.path).find((folder) => packages.has(folder)) ?? "",
    );
    if (owner) bytes.set(owner, (bytes.get(owner) ?? 0) + file.bytes);
  }
  if (bytes.size < 2) return [];

  const names = new Set(
    [...packages.values()].map((each) => `${ecosystemOf(each)} ${each.digest.name}`),
  );
  const total = [...bytes.values()].reduce((sum, size) => sum + size, 0);
  const largest = [...bytes.keys()]
    .filter((manifest) => manifest.folder !== "" && bytes.get(manifest)! >= total * SMALLEST_SHARE)
    .sort((left, right) => bytes.get(right)! - bytes.get(left)!)
    .slice(0, MOST_PACKAGES);
  const documents = await survey.read(largest.map(({ path }) => path));

  return largest.flatMap((manifest) => {
    const { path, folder, digest } = manifest;
    const { name = "", dependencies = [] } = digest;
    const description = /\p{L}/u.test(digest.description ?? "") ? digest.description : undefined;
    const needed = dependencies.filter(
      (each) =>
        names.has(`${ecosystemOf(manifest)} ${each.name}`) &&
        each.scope !== "development" &&
        each.name !== name,
    );
    const needs = [...new Set(needed.map((each) => code(each.name)))];
    // Its name alone is seen at a glance.
    if (!description && needs.length === 0) return [];
    const shown =
      needs.length > MOST_DEPENDENCIES ? [...needs.slice(0, MOST_DEPENDENCIES), "others"] : needs;
    const sentences = [
      `${code(`${folder}/`)} holds the package ${code(name)}${description ? `: ${clipped(description, LONGEST_DESCRIPTION).replace(/\.$/, "")}` : ""}.`,
      needs.length > 0 ? `It depends on ${listed(shown)}.` : "",
    ];
    const document = documents.get(path);
    return {
      key: `package ${folder}`,
      part: "architecture",
      category: null,
      usefulness: "layout",
      folder,
      text: sentences.join(" "),
      evidence: document ? [document.citeBest(naming(name.slice(name.indexOf(":") + 1)))] : [],
    };
  });
}
