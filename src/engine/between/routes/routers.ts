// The paths at which each router of a repository is mounted.
import type { FileId } from "../../../model/files.js";
import { append } from "../../../model/lists.js";
import { folderOf, isInside } from "../../../model/paths.js";
import type { RepositoryIndex } from "../../../model/repository-index.js";
import type { MountFact, RouteFact } from "../../../model/routes.js";
import { type Found, References } from "./references.js";

interface Mounting {
  readonly prefix: string;
  /** The other files that give a part of the prefix. */
  readonly files: readonly FileId[];
}

interface Router {
  readonly file: FileId;
  readonly name: string;
  prefix: string;
  readonly parents: {
    readonly router: Router;
    readonly fact: Pick<MountFact, "path" | "replaces">;
  }[];
  mountings?: readonly Mounting[];
}

const MOST_MOUNTINGS = 8;
const MAX_DEPTH = 16;

function isOutermost({ file, parents }: Router): boolean {
  return !parents.some(({ router }) => router.file === file);
}

export class Routers {
  private readonly byFile = new Map<FileId, Map<string, Router>>();
  private readonly references: References;
  private byFunction: Map<string, FileId[]> | undefined;

  constructor(
    private readonly index: RepositoryIndex,
    factsByFile: ReadonlyMap<FileId, readonly RouteFact[]>,
  ) {
    this.references = new References(index);
    const mounts: [Router, MountFact][] = [];
    for (const [file, facts] of factsByFile)
      for (const fact of facts) {
        if (fact.role === "calls" || fact.role === "base") continue;
        const router = this.router(file, fact.router);
        if (fact.role === "prefix") router.prefix = fact.path;
        if (fact.role === "mounts") mounts.push([router, fact]);
      }
    // Which routers a file offers to others is known once those of its own are mounted.
    const outward = mounts.filter(
      ([parent, fact]) => !this.mount(parent, fact, this.inFile(parent, fact)),
    );
    for (const [parent, fact] of outward) this.mount(parent, fact, this.elsewhere(parent, fact));
    for (const routers of [...this.byFile.values()])
      for (const router of routers.values()) this.joinImported(router);
  }

  mountingsOf(file: FileId, name: string): readonly Mounting[] {
    return this.mountings(this.router(file, name), 0);
  }

  private mountings(router: Router, depth: number): readonly Mounting[] {
    if (router.mountings) return router.mountings;
    // A circle of routers is cut where it closes.
    router.mountings = [];
    const all = (depth < MAX_DEPTH ? router.parents : []).flatMap(({ router: parent, fact }) =>
      this.mountings(parent, depth + 1).map(({ prefix, files }) => ({
        prefix: prefix + fact.path + (fact.replaces ? "" : router.prefix),
        files: fact.path + parent.prefix === "" ? files : [...files, parent.file],
      })),
    );
    const distinct = new Map(all.map((mounting) => [mounting.prefix, mounting]));
    const mountings = [...distinct.values()].slice(0, MOST_MOUNTINGS);
    return (router.mountings =
      mountings.length > 0 ? mountings : [{ prefix: router.prefix, files: [] }]);
  }

  /** A test mounts a router where it likes. */
  private isAlike(mounting: FileId, mounted: FileId): boolean {
    const { files } = this.index;
    return files[mounting]!.role === "source" || files[mounted]!.role !== "source";
  }

  private router(file: FileId, name: string): Router {
    const routers = this.byFile.get(file) ?? new Map<string, Router>();
    this.byFile.set(file, routers);
    if (!routers.has(name)) routers.set(name, { file, name, prefix: "", parents: [] });
    return routers.get(name)!;
  }

  private mount(parent: Router, fact: MountFact, children: readonly Router[]): boolean {
    for (const child of children)
      if (child !== parent && this.isAlike(parent.file, child.file))
        child.parents.push({ router: parent, fact });
    return children.length > 0;
  }

  /** The router of that name, or those of the function of that name. */
  private named(file: FileId, name: string): Router[] {
    const routers = this.byFile.get(file);
    const exact = routers?.get(name);
    if (exact) return [exact];
    const inside = [...(routers?.values() ?? [])].filter((each) =>
      each.name.startsWith(`${name}.`),
    );
    const isInner = ({ parents }: Router): boolean =>
      parents.some(({ router }) => inside.includes(router));
    return inside.filter((router) => !isInner(router));
  }

  private inFile({ file }: Router, { child }: MountFact): Router[] {
    if (child.by !== "name") return [];
    const whole = this.named(file, child.name);
    const [first] = child.name.split(".");
    const own = this.byFile.get(file)?.get(first!);
    return whole.length > 0 ? whole : own ? [own] : [];
  }

  private elsewhere({ file }: Router, fact: MountFact): Router[] {
    const { files } = this.index;
    const { by, name } = fact.child;
    if (by === "below") {
      const folder = folderOf(files[file]!.path);
      return [...this.byFile].flatMap(([other, routers]) =>
        isInside(folder, files[other]!.path) ? (routers.get(name) ?? []) : [],
      );
    }
    const found = this.references.follow(file, fact.child, fact);
    if (found) return this.offeredBy(found, file);
    // A method's receiver is often of no known type. The only routing function of its name is meant.
    const last = name.split(".").at(-1)!;
    const isMethod = by === "name" && (last !== name || files[file]!.language === "csharp");
    const namesakes = isMethod ? this.functions().get(last) : [];
    return namesakes?.length === 1 ? this.named(namesakes[0]!, last) : [];
  }

  private offeredBy({ file, name }: Found, asker: FileId): Router[] {
    const named = name === undefined ? [] : this.named(file, name);
    if (named.length > 0 || file === asker) return named;
    const all = [...(this.byFile.get(file)?.values() ?? [])].filter(isOutermost);
    const definition = this.index.definitions(file).find((each) => each.name === name);
    // A function without routes of its own is a middleware that lies beside them.
    return definition?.kind === "function" ? [] : all;
  }

  private functions(): ReadonlyMap<string, FileId[]> {
    if (this.byFunction) return this.byFunction;
    this.byFunction = new Map();
    for (const [file, routers] of this.byFile) {
      const inFunctions = [...routers.keys()].filter((name) => name.includes("."));
      for (const name of new Set(inFunctions.map((each) => each.split(".")[0]!)))
        append(this.byFunction, name, file);
    }
    return this.byFunction;
  }

  /** A file can add its routes to a router that it imports. */
  private joinImported(router: Router): void {
    const name = router.name.split(".").at(-1)!;
    const isImported = this.index
      .linkage(router.file)
      .imports.some(({ names }) => names?.some((each) => (each.alias ?? each.name) === name));
    const found =
      isImported && router.parents.length === 0 && this.references.imported(router.file, name);
    const home = found && found.name !== undefined && this.byFile.get(found.file)?.get(found.name);
    if (home && home !== router) router.parents.push({ router: home, fact: { path: "" } });
  }
}
