import { createHash } from "node:crypto";
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { withoutSecrets } from "../../engine/secrets/typed.js";
import type { ReportInput } from "../../protocol/sessions/inputs.js";
import type { StateReply } from "../../protocol/sessions/replies.js";
import type { Copy } from "../../server/in-process/comparer.js";
import { type Checkout, checkoutAt, rootAbove } from "./checkout.js";
import { forgetEdits, keepEdits, pendingEdits } from "./edits.js";
import {
  type Finding,
  type Findings,
  type Inherited,
  NO_GIT,
  findChanges,
  isChange,
} from "./findings.js";
import { withComparer } from "./in-process.js";
import {
  type History,
  type Start,
  firstStateOf,
  historyOf,
  otherBranchesOf,
  pathsChangedBy,
  startOf,
} from "./origins.js";
import { reportsOf } from "./reports.js";
import { StateFiles } from "./state.js";
import { branchOf, headOf, idsOnDisk, stampOf, uncommittedPaths, worktreesOf } from "./worktree.js";
import { inTime } from "./time.js";

/** For the comparison. A client gives the hook 30 s, and a tool's call 60. */
const PATIENCE_MILLISECONDS = 15_000;

/** The checkout as a conversation found it, and last left it. Files go by their absolute paths. */
interface Baseline {
  readonly at: number;
  /** By root: every working tree of the repository, and any other that the conversation has entered. */
  readonly starts: Record<string, Start>;
  /** The roots that it has worked in. */
  readonly entered: readonly string[];
  /** Files that were uncommitted or have been reported, as `stampOf` found them. */
  readonly stamps: Record<string, string>;
  /** A digest of what was last reported of each file. */
  readonly reported: Record<string, string>;
  /** By root, the branch and the head that were last reported; and the head of each other branch. */
  readonly places?: Record<string, string>;
  /** Why the last comparison failed. The next turn tries again. */
  readonly failure?: string | undefined;
}

interface Surroundings {
  readonly environment: NodeJS.ProcessEnv;
  /** The kind of hook that asks, if one does. */
  readonly hook?: string;
  readonly folders?: readonly string[];
}

export interface Listener {
  report(report: ReportInput): Promise<StateReply>;
  doNotUse(): Promise<readonly string[]>;
}

interface Tree {
  readonly root: string;
  /** One of the project's working trees, and no other repository. */
  readonly isOwn: boolean;
  readonly history: History;
}

/** The changes that a conversation has made and Madebook has not heard of. */
export class UnreportedChanges {
  private readonly baselines: StateFiles<Baseline>;
  private readonly inherited: StateFiles<[string, Inherited][]>;

  constructor(
    private readonly checkout: Checkout,
    private readonly conversation: string,
    private readonly surroundings: Surroundings,
  ) {
    this.baselines = baselinesOf(checkout);
    this.inherited = new StateFiles(checkout, ".inherited.json");
  }

  /** What is uncommitted already is the engineer's work, not the agent's. */
  async begin(): Promise<Baseline> {
    const { checkout, conversation } = this;
    const { root } = checkout;
    const begun = this.baselines.read(conversation)?.value;
    if (begun) return begun;
    this.baselines.removeOld();
    this.inherited.removeOld();
    const at = Date.now();
    const roots = new Set([root, ...this.worktrees()]);
    const starts = Object.fromEntries([...roots].map((each) => [each, startOf(each)]));
    const edited = new Set(
      pendingEdits(checkout, conversation)
        .own.flatMap((edit) => edit.paths)
        .map(realPath),
    );
    const paths = uncommittedPaths(root).filter((path) => !edited.has(join(root, path)));
    const stamps = Object.fromEntries(
      paths.map((path) => [join(root, path), stampOf(join(root, path))]),
    );
    const baseline = { at, starts, entered: [root], stamps, reported: {} };
    this.baselines.write(conversation, baseline);
    if (paths.length === 0) return baseline;

    const ids = idsOnDisk(root, paths);
    // Without a copy, a file that the agent goes on to edit is compared with its commit.
    const copies = await this.withComparer((comparer) => comparer.copyUncommitted(root)).catch(
      () => new Map<string, Copy>(),
    );
    this.inherited.write(
      conversation,
      paths.map((path) => [path, { id: ids.get(path), copy: copies.get(path) }]),
    );
    return baseline;
  }

  /** With a server, nothing else indexes the checkout. A failure shows when a turn needs the index. */
  async prepareIndex(): Promise<void> {
    const { root } = this.checkout;
    if (!existsSync(join(root, ".git"))) return;
    await this.withComparer((comparer) => comparer.startFirstIndex(root)).catch(() => undefined);
  }

  end(): void {
    this.baselines.remove(this.conversation);
    this.inherited.remove(this.conversation);
  }

  /**
   * Gives the last reply, if anything changed, and why it could not be compared, if that is news.
   * If a call throws, the paths are kept.
   */
  async report(
    listener: Listener,
    { isOver = false, milliseconds = PATIENCE_MILLISECONDS } = {},
  ): Promise<{ reply?: StateReply | undefined; failure?: string | undefined }> {
    const { checkout, conversation } = this;
    const baseline = await this.begin();
    const { own } = pendingEdits(checkout, conversation);
    const edited = new Set(own.flatMap((edit) => edit.paths).map(realPath));
    const trees = this.treesEntered(baseline, [...edited]);
    const touched = new Set([
      ...edited,
      ...trees.flatMap((tree) => this.changedByCommands(baseline, tree)),
    ]);
    // Before anything slow is tried, because the client may end this process at any moment.
    const kept = keepEdits(checkout, conversation, [...touched], { replacing: own, isOver });

    const stamps = { ...baseline.stamps };
    for (const file of touched) stamps[file] = stampOf(file);
    const reported = { ...baseline.reported };
    const isDue = touched.size > 0 || baseline.failure !== undefined;
    // All of its files, since a rename or a new use changes what is true of an earlier one.
    const files = isDue ? [...new Set([...touched, ...Object.keys(reported)])] : [];
    const surveyed = await this.survey(trees, files, listener, Date.now() + milliseconds);
    const gap = withoutSecrets(surveyed.find((each) => each.gap)?.gap);
    const compared = surveyed.every((each) => each.compared);

    const places = { ...baseline.places };
    let reply: StateReply | undefined;
    for (const tree of trees) {
      const { byPath = [] } = surveyed.find((each) => each.tree === tree) ?? {};
      const news = [...byPath].flatMap(([path, finding]) => {
        const file = join(tree.root, path);
        const all = acrossTrees(surveyed.flatMap((each) => each.byPath.get(path) ?? []));
        const digest = createHash("sha1")
          .update(JSON.stringify([all, compared]))
          .digest("base64");
        const isKnown = file in reported || edited.has(file) || isChange(finding);
        if (!isKnown || (reported[file] === digest && !edited.has(file))) return [];
        reported[file] = digest;
        return [all];
      });
      const reports = reportsOf(news, { compared, gap });
      const { root } = tree.isOwn ? tree : checkout;
      let hasCommits = tree.isOwn && tree.history.own.length > 0;
      // Their files are not on disk. The server compares them once they are pushed.
      for (const [branch, head_commit] of tree.isOwn
        ? otherBranchesOf(root, baseline.starts[root]!)
        : []) {
        if (places[`${root}\0${branch}`] === head_commit) continue;
        reply = await listener.report({ files: [], branch, head_commit });
        places[`${root}\0${branch}`] = head_commit;
        delete places[root];
        hasCommits = true;
      }
      if (reports.length === 0 && !hasCommits) continue;
      const place = { head_commit: headOf(root), branch: branchOf(root) };
      // A later commit or a new branch changes no file, yet it is what a pull request is known by.
      if (reports.length === 0 && places[root] !== JSON.stringify(place))
        reports.push({ files: [] });
      for (const report of reports) reply = await listener.report({ ...report, ...place });
      places[root] = JSON.stringify(place);
    }
    const failure = compared || gap === NO_GIT ? undefined : gap;
    const entered = trees.map(({ root }) => root);
    this.baselines.write(conversation, { ...baseline, entered, stamps, reported, places, failure });
    forgetEdits(kept);
    return {
      reply,
      failure: failure === baseline.failure && touched.size === 0 ? undefined : failure,
    };
  }

  private worktrees(): string[] {
    return worktreesOf(this.checkout.root)
      .filter(existsSync)
      .map((root) => realpathSync.native(root));
  }

  /** The project first. A file in none of them, such as a note in the home folder, is dropped. */
  private treesEntered(baseline: Baseline, edited: readonly string[]): Tree[] {
    const own = new Set([this.checkout.root, ...this.worktrees()]);
    const entered = new Set(baseline.entered.filter(existsSync));
    for (const folder of this.surroundings.folders ?? []) {
      entered.add(innermost([...own], realPath(join(folder, ".git"))) ?? rootAbove(folder));
    }
    for (const file of edited) entered.add(innermost([...own], file) ?? this.checkout.root);
    const made: string[] = [];
    // The project comes last, as it may have merged the commits of the others.
    const trees = [...entered].reverse().map((root) => {
      const start = (baseline.starts[root] ??= own.has(root) ? firstStateOf(root) : startOf(root));
      const history = historyOf(root, start, made);
      made.push(...history.own);
      return { root, isOwn: own.has(root), history };
    });
    return trees.reverse();
  }

  /** A shell command fires no edit hook. What another conversation has edited or reported is its own. */
  private changedByCommands(baseline: Baseline, { root, isOwn, history }: Tree): string[] {
    if (!isOwn) return [];
    const isProject = root === this.checkout.root;
    const checkouts = [
      this.checkout,
      ...(isProject ? [] : [checkoutAt(root, this.surroundings.environment)]),
    ];
    const stamps = checkouts
      .flatMap((each) => baselinesOf(each).all())
      .map(({ value }) => value.stamps);
    const others = new Set(
      checkouts
        .flatMap((each) => pendingEdits(each, this.conversation).others)
        .flatMap((edit) => edit.paths)
        .map(realPath),
    );
    const inTree = (paths: readonly string[]): string[] => paths.map((path) => join(root, path));
    const candidates = new Set([
      ...inTree(uncommittedPaths(root)).filter(
        (file) => isProject || writtenAt(file) >= baseline.at,
      ),
      ...inTree(pathsChangedBy(root, history.own)),
      ...Object.keys(baseline.stamps).filter((file) => pathInside(root, file)),
    ]);
    return [...candidates].filter((file) => {
      const stamp = stampOf(file);
      const isOwnFile = file in baseline.reported;
      const isKnown = (isOwnFile ? [baseline.stamps] : stamps).some((each) => each[file] === stamp);
      return !others.has(file) && !isKnown;
    });
  }

  private async survey(
    trees: readonly Tree[],
    files: readonly string[],
    listener: Listener,
    deadline: number,
  ): Promise<(Findings & { tree: Tree })[]> {
    const roots = trees.map(({ root }) => root);
    const placed = files.toSorted().map((file) => ({ file, root: innermost(roots, file) }));
    const surveyed = [];
    for (const tree of trees) {
      const { root, history } = tree;
      const paths = placed.flatMap(
        (each) => (each.root === root && pathInside(root, each.file)) || [],
      );
      if (paths.length === 0) continue;
      const isProject = root === this.checkout.root;
      const findings = await findChanges(
        {
          root,
          history,
          inherited: new Map(isProject ? this.inherited.read(this.conversation)?.value : []),
          scratch: this.checkout.stateFolder,
          doNotUse: () => listener.doNotUse(),
          compare: (earlier) => {
            const left = Math.max(0, deadline - Date.now());
            const patience = { waitMilliseconds: left / 2, signal: AbortSignal.timeout(left) };
            const comparing = this.withComparer((comparer) =>
              comparer.compare(root, history.base, earlier, patience),
            );
            return inTime(comparing, left, () => new Error("The comparison took too long."));
          },
        },
        paths,
      );
      surveyed.push({ ...findings, tree });
    }
    return surveyed;
  }

  private withComparer<Result>(use: Parameters<typeof withComparer<Result>>[2]): Promise<Result> {
    return withComparer(this.surroundings.environment, this.surroundings.hook, use);
  }
}

function baselinesOf(checkout: Checkout): StateFiles<Baseline> {
  return new StateFiles(checkout, ".found.json");
}

/** A session has one entry for a path, in however many of its working trees it has changed. */
function acrossTrees(findings: readonly Finding[]): Finding {
  const changed = findings.filter(isChange);
  return {
    ...(changed.at(-1) ?? findings[0]!),
    symbols: changed.flatMap((each) => each.symbols),
    dependencies: changed.flatMap((each) => each.dependencies),
    imports: changed.flatMap((each) => each.imports),
    names: changed.flatMap((each) => each.names),
    secrets: changed.flatMap((each) => each.secrets),
  };
}

/** For a deleted file, when the nearest folder above it last changed. */
function writtenAt(file: string): number {
  return stampOf(file) === "absent" ? writtenAt(dirname(file)) : lstatSync(file).ctimeMs;
}

function innermost(roots: readonly string[], file: string): string | undefined {
  const holding = roots.filter((root) => file.startsWith(join(root, sep)));
  return holding.sort((left, right) => right.length - left.length)[0];
}

/** Follows links in the folders, as far as they still exist, and never the file's own. */
function realPath(file: string): string {
  let folder = dirname(file);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  const real = existsSync(folder) ? realpathSync.native(folder) : folder;
  return join(real, relative(folder, dirname(file)), basename(file));
}

function pathInside(root: string, file: string): string | undefined {
  const parts = relative(root, file).split(sep);
  const isOutside = parts[0] === ".." || isAbsolute(relative(root, file));
  return isOutside || parts.includes(".git") ? undefined : parts.join("/");
}
