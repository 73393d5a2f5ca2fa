import type { Dependency } from "../../model/manifest-digest.js";
import { listed } from "../../model/wording.js";
import { naming, type Document } from "../document.js";
import { lockedVersion } from "../locked-version.js";
import { ecosystemOf, lockfileOf } from "../lockfiles.js";
import type { Evidence, Proposal } from "../proposal.js";
import { code, type Manifest, type Survey } from "../survey.js";
import { TECHNOLOGIES, type Ecosystem, type Purpose } from "../tables/technologies.js";

interface Technology {
  readonly ecosystem: Ecosystem;
  readonly purpose: Purpose;
  readonly label: string;
  readonly role: string;
  readonly packages: readonly string[];
}

interface Use {
  readonly manifest: Manifest;
  readonly dependency: Dependency;
}

const ROWS: readonly Technology[] = Object.entries(TECHNOLOGIES).flatMap(([ecosystem, purposes]) =>
  Object.entries(purposes).flatMap(([purpose, rows]) =>
    rows
      .trim()
      .split("\n")
      .map((row) => {
        const [label = "", role = "", packages = ""] = row.split("|").map((cell) => cell.trim());
        return { ecosystem, purpose, label, role, packages: packages.split(" ") } as Technology;
      }),
  ),
);

/** These are development dependencies by nature. Others, as such, are mostly there to be tested. */
const TOOLS = new Set<Purpose>(["build", "testing", "styling"]);
const COMPILED_AWAY = new Set([
  "Svelte",
  "SvelteKit",
  "Astro",
  "Electron",
  "Nuxt",
  "Ember",
  "Prisma",
]);
const SCOPE_ORDER: readonly Dependency["scope"][] = ["runtime", "peer", "development", "optional"];
const MOST_FOLDERS = 3;

/** The frameworks, databases and tools that the manifests declare, with their versions. */
export async function detectDependencies(survey: Survey): Promise<Proposal[]> {
  const ownNames = new Set(survey.manifests.map(({ digest }) => digest.name?.toLowerCase()));
  const usesOf = (manifests: readonly Manifest[], technology: Technology): Use[] =>
    manifests
      .filter((manifest) => ecosystemOf(manifest) === technology.ecosystem)
      .flatMap((manifest) =>
        (manifest.digest.dependencies ?? [])
          .filter((dependency) => isPackageOf(technology, dependency))
          .filter(({ name, local }) => !local && !ownNames.has(name.toLowerCase()))
          .map((dependency) => ({ manifest, dependency })),
      );

  const found = ROWS.map((technology) => {
    let uses = usesOf(survey.manifests, technology).filter((use) => counts(technology, use));
    if (uses.length === 0 && technology.purpose === "testing")
      uses = usesOf(survey.testManifests, technology);
    return { technology, uses: bestFirst(technology, uses) };
  }).filter(({ uses }) => uses.length > 0);

  const manifests = found.map(({ uses }) => uses[0]!.manifest);
  const documents = await survey.read(
    manifests.flatMap((manifest) => [
      manifest.path,
      lockfileOf(survey, manifest)?.path ?? manifest.path,
    ]),
  );
  return found.flatMap(({ technology, uses }) => {
    const { manifest, dependency } = uses[0]!;
    const document = documents.get(manifest.path);
    if (!document) return [];
    const lockfile = documents.get(lockfileOf(survey, manifest)?.path ?? "");
    const locked =
      lockfile && dependency.scope !== "peer" ? lockedVersion(lockfile, dependency) : undefined;
    const name = [technology.label, locked?.version ?? declaredVersion(dependency)]
      .join(" ")
      .trim();
    const note = dependency.scope === "peer" ? ", a peer dependency" : "";
    return {
      key: `technology ${technology.ecosystem} ${technology.label}`,
      part: "stack",
      category: technology.purpose,
      text: `${name} (${technology.role}${note})${whereUsed(technology, uses)}`,
      evidence: [citeDependency(document, dependency), ...(locked ? [locked.evidence] : [])],
    };
  });
}

function isPackageOf({ packages }: Technology, { name }: Dependency): boolean {
  const lower = name.toLowerCase();
  return packages.some((each) =>
    each.endsWith("*") ? lower.startsWith(each.slice(0, -1)) : lower === each,
  );
}

function counts({ purpose, label }: Technology, { dependency: { scope } }: Use): boolean {
  if (purpose === "testing") return true;
  if (TOOLS.has(purpose)) return scope === "development" || scope === "runtime";
  return (
    scope === "runtime" || scope === "peer" || (scope === "development" && COMPILED_AWAY.has(label))
  );
}

function bestFirst({ purpose }: Technology, uses: readonly Use[]): Use[] {
  const rank = ({ dependency }: Use): number =>
    (TOOLS.has(purpose)
      ? Number(dependency.scope === "peer")
      : SCOPE_ORDER.indexOf(dependency.scope)) *
      2 +
    Number(declaredVersion(dependency) === "");
  return uses.toSorted((left, right) => rank(left) - rank(right));
}

function declaredVersion({ version = "" }: Dependency): string {
  return /^[\^~<>=!v[( ]*\d/.test(version) ? version.replace(/^==? ?/, "") : "";
}

/** Said only where it helps: the technology belongs to a few folders and not to the root. */
function whereUsed({ purpose }: Technology, uses: readonly Use[]): string {
  const folders = [...new Set(uses.map(({ manifest }) => manifest.folder))];
  const isEverywhere = folders.includes("") || folders.length > MOST_FOLDERS;
  const isListOnly = uses.every(({ manifest }) => /requirements|catalog/.test(manifest.format));
  if (isEverywhere || isListOnly || purpose === "testing") return "";
  return `, in ${listed(folders.map((folder) => code(`${folder}/`)))}`;
}

function citeDependency(document: Document, { name, version }: Dependency): Evidence {
  const artifact = name.slice(name.indexOf(":") + 1);
  const names = naming(artifact);
  return document.citeBest(
    (line) => version !== undefined && line.includes(version) && names(line),
    (line) => line.includes(`${artifact}</artifactId>`),
    (line) => names(line) && !/^\s*"?(?:name|description|keywords)\b|::|https?:/.test(line),
    names,
  );
}
