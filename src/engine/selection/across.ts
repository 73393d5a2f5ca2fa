// The hop from one repository of a workspace to another. Within a repository it adds nothing.
import type { FileId } from "../../model/files.js";
import { someOf } from "../../model/wording.js";
import { type Crossing, type End, Links, pathAt, placeOf } from "../between/links.js";
import type { Corpus } from "./corpus.js";
import { type Hop, weighedHops } from "./hop.js";
import type { NamedRepository, SelectedFile } from "./selection.js";

type Link = Crossing<NamedRepository>;

const MOST_NOTED_FILES = 10;
const MOST_NAMED = 2;

/** What the file at each end is to the file at the other. */
const VERBS = {
  to: { route: "probably calls", package: "imports" },
  from: { route: "probably called by", package: "imported by" },
} as const;

function verbOf(side: "from" | "to", { kind, rivals }: Link): string {
  const verb = VERBS[side][kind === "route" ? "route" : "package"];
  return kind !== "route" && rivals.length > 0 ? `perhaps ${verb}` : verb;
}

export class Across {
  private readonly links: Links<NamedRepository>;

  constructor(
    private readonly repositories: readonly NamedRepository[],
    private readonly corpus: Corpus,
  ) {
    this.links = new Links(repositories);
  }

  /** Best first. A contested import leads nowhere. */
  hops(seeds: readonly FileId[], relevanceOf: (file: FileId) => number): Hop[] {
    return weighedHops(this.corpus, seeds, relevanceOf, (seed) => {
      const { member, file } = this.corpus.locate(seed);
      const end = { repository: this.repositories[member]!, file };
      return (["to", "from"] as const).map((side) => {
        const links = this.linksOf(end, side).filter(
          ({ kind, rivals }) => kind === "route" || rivals.length === 0,
        );
        const reasonOf = (link: Link): string => {
          const route = link.kind === "route" ? `, for ${link.name}` : "";
          return `one hop, ${verbOf(side === "to" ? "from" : "to", link)} ${placeOf(end)}${route}`;
        };
        return new Map(links.toReversed().map((link) => [this.idOf(link[side]), reasonOf(link)]));
      });
    });
  }

  /** Gives the leading files their links to other repositories, in words. */
  noted(files: readonly SelectedFile[]): SelectedFile[] {
    return files.map((selected, rank) => {
      const sides = rank < MOST_NOTED_FILES ? (["from", "to"] as const) : [];
      const across = sides.flatMap((side) => this.notesOn(selected, side, files));
      return across.length > 0 ? { ...selected, across } : selected;
    });
  }

  private notesOn(
    end: End<NamedRepository>,
    side: "from" | "to",
    files: readonly SelectedFile[],
  ): string[] {
    const rankOf = (link: Link): number => {
      const { repository, file } = link[side];
      const at = files.findIndex((each) => each.repository === repository && each.file === file);
      return at < 0 ? files.length : at;
    };
    const groups = new Map<string, Set<string>>();
    const ranked = this.linksOf(end, side).map((link) => ({ link, rank: rankOf(link) }));
    for (const { link } of ranked.sort((left, right) => left.rank - right.rank)) {
      const key = `${verbOf(side, link)} ${placeOf(link[side], "")}`;
      groups.set(key, (groups.get(key) ?? new Set<string>()).add(pathAt(link[side])));
    }
    const notes = [...groups].map(([start, paths]) => start + someOf([...paths], MOST_NAMED));
    const more = notes.length - MOST_NAMED;
    return more > 1
      ? [...notes.slice(0, MOST_NAMED), `and so with ${more} more repositories`]
      : notes;
  }

  /** Those whose `side` lies in another repository. The file behind a barrel stands in for it. */
  private linksOf(end: End<NamedRepository>, side: "from" | "to"): Link[] {
    if (this.repositories.length < 2) return [];
    const all = side === "to" ? this.links.leaving(end) : this.links.reaching(end);
    return all.filter(
      (link) =>
        link[side].repository !== end.repository &&
        (link.kind === "route" || link.reach !== "barrel"),
    );
  }

  private idOf({ repository, file }: End<NamedRepository>): FileId {
    return this.corpus.members[this.repositories.indexOf(repository)]!.firstFile + file;
  }
}
