import type { Dependency } from "../../../model/manifest-digest.js";
import { code, listed } from "../../../model/wording.js";
import { naming, type Document } from "../document.js";
import { lockedVersion } from "../locked-version.js";
import { lockfileOf } from "../lockfiles.js";
import type { Evidence, Proposal } from "../proposal.js";
import { type Manifest, type Survey } from "../survey.js";
import { ecosystemOf, type Ecosystem } from "../tables/ecosystems.js";
import { TECHNOLOGIES, type Purpose } from "../tables/technologies.js";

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
const SCOPE_NOTES = {
  runtime: "",
  development: "",
  peer: ", a peer dependency",
  optional: ", optional",
};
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

  const found = ROWS.flatMap((technology) => {
    const inProduct = usesOf(survey.manifests, technology);
    const isElsewhere = inProduct.length === 0 && technology.purpose === "testing";
    const all = isElsewhere ? usesOf(survey.testManifests, technology) : inProduct;
    const uses = all.filter((use) => counts(technology, use));
    // A JVM build often states the version once, on a plugin or a parent.
    const hasVersion = ({ dependency }: Use): boolean => declaredVersion(dependency) !== "";
    const borrows = technology.ecosystem === "jvm" && !uses.some(hasVersion);
    const versioned = borrows ? all.filter(hasVersion) : [];
    return uses.length === 0
      ? []
      : { technology, uses: [...versioned, ...bestFirst(technology, uses)] };
  });

  const manifests = found.flatMap(({ uses }) => usesToList(uses).map(({ manifest }) => manifest));
  const documents = await survey.read(
    manifests.flatMap((manifest) => [
      manifest.path,
      lockfileOf(survey, manifest)?.path ?? manifest.path,
    ]),
  );
  return found.flatMap(({ technology, uses }) => {
    const listings = usesToList(uses).flatMap(({ manifest, dependency }) => {
      const document = documents.get(manifest.path);
      if (!document) return [];
      const lockfile = documents.get(lockfileOf(survey, manifest)?.path ?? "");
      const locked =
        lockfile && dependency.scope !== "peer" ? lockedVersion(lockfile, dependency) : undefined;
      const name = [technology.label, locked?.version ?? declaredVersion(dependency)]
        .join(" ")
        .trim();
      const note = technology.purpose === "testing" ? "" : SCOPE_NOTES[dependency.scope];
      const isShared = foldersOf(uses).length > MOST_FOLDERS || isList(manifest);
      return {
        folder: isShared ? "" : manifest.folder,
        label: `${name} (${technology.role}${note})`,
        evidence: [citeDependency(document, dependency), ...(locked ? [locked.evidence] : [])],
      };
    });
    if (listings.length === 0) return [];
    return {
      key: `technology ${technology.ecosystem} ${technology.label}`,
      part: "stack",
      category: technology.purpose,
      usefulness: "inventory",
      text: listings[0]!.label + whereUsed(technology, uses),
      evidence: listings[0]!.evidence,
      listings,
    };
  });
}

function foldersOf(uses: readonly Use[]): string[] {
  return [...new Set(uses.map(({ manifest }) => manifest.folder))];
}

/** The best use in each package. What many packages have is listed once, for the repository. */
function usesToList(uses: readonly Use[]): Use[] {
  const folders = foldersOf(uses);
  if (folders.length > MOST_FOLDERS || isList(uses[0]!.manifest)) return uses.slice(0, 1);
  return folders.map((folder) => uses.find(({ manifest }) => manifest.folder === folder)!);
}

function isList({ format }: Manifest): boolean {
  return /requirements|catalog/.test(format);
}

function isPackageOf({ packages }: Technology, { name }: Dependency): boolean {
  const lower = name.toLowerCase();
  return packages.some((each) =>
    each.endsWith("*") ? lower.startsWith(each.slice(0, -1)) : lower === each,
  );
}

function counts(
  { ecosystem, purpose, label }: Technology,
  { dependency: { scope } }: Use,
): boolean {
  if (purpose === "testing") return true;
  // A crate's default features switch on optional dependencies.
  if (ecosystem === "cargo") return scope !== "development";
  if (TOOLS.has(purpose)) return scope === "development" || scope === "runtime";
  return (
    scope === "runtime" || scope === "peer" || (scope === "development" && COMPILED_AWAY.has(label))
  );
}

/** A tool's version is the root's. A library's is that of a package which runs with it. */
function bestFirst({ purpose }: Technology, uses: readonly Use[]): Use[] {
  const placeOf = ({ manifest, dependency }: Use): number =>
    TOOLS.has(purpose) ? Number(manifest.folder !== "") : SCOPE_ORDER.indexOf(dependency.scope);
  const lacksVersion = ({ dependency }: Use): number => Number(declaredVersion(dependency) === "");
  return uses.toSorted(
    (left, right) => placeOf(left) - placeOf(right) || lacksVersion(left) - lacksVersion(right),
  );
}

function declaredVersion({ version = "" }: Dependency): string {
  return /^[\^~<>=!v[( ]*\d/.test(version) ? version.replace(/^==? ?/, "") : "";
}

/** Said only where it helps: the technology belongs to a few folders and not to the root. */
function whereUsed({ purpose }: Technology, uses: readonly Use[]): string {
  const folders = foldersOf(uses);
  const isEverywhere = folders.includes("") || folders.length > MOST_FOLDERS;
  const isListOnly = uses.every(({ manifest }) => isList(manifest));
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
