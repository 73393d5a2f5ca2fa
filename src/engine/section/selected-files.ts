import type { FileId } from "../../model/files.js";
import { counted } from "../../model/wording.js";
import { entriesOf, type Focus } from "./focus.js";
import { remembered } from "../../model/remember.js";
import type { NamedRepository, SelectedFile, Selection } from "../selection/selection.js";
import { renderBody } from "./bodies.js";
import { digestOf, type DigestContext, type FileDigest } from "./file-digest.js";
import { matchTask } from "./passages.js";
import { entryOf, lengthOf, textOf, type PathLabel, type Piece } from "./piece.js";

export const FILES_HEADING = "\n### Selected files\n";

/** Redacted text, for the files whose bodies are wanted. */
export type Bodies = ReadonlyMap<SelectedFile, string>;

/** The part of the room that bodies leave to the lines of the files below them. */
const SHARE_KEPT_FROM_BODIES = 0.25;

/** One file's place in the list. */
interface Entry {
  readonly selected: SelectedFile;
  /** From all that is worth saying, down to its first line. */
  readonly lengths: readonly [full: string, short: string, least: string];
  /** Missing for a file that is only listed. */
  readonly digest?: FileDigest;
}

/** The reader opens the first few files and skims the rest. */
function definitionsAt(position: number, { via }: SelectedFile): number {
  if (via === "named") return 12;
  if (position < 3) return 8;
  return position < 10 ? 5 : position < 20 ? 3 : 2;
}

/** For a file in focus that has none of the best definitions. */
const FEW_DEFINITIONS = 3;

export function digestsOf(selection: Selection, focus: Focus, label: PathLabel): FileDigest[] {
  const contextOf = contextsOf(selection, focus, selection.files);
  return selection.files.map((file, position) =>
    digestOf(file, position + 1, label(file.repository, file.path), contextOf(file.repository)),
  );
}

function contextsOf(
  { files, terms, definitions: ranked }: Selection,
  focus: Focus,
  outlined: readonly SelectedFile[],
): (repository: NamedRepository) => DigestContext {
  const definitions = [...focus.definitions, ...ranked];
  const isPlain = focus.confidence === "plain";
  return remembered((repository: NamedRepository): DigestContext => {
    const idsOf = (some: readonly SelectedFile[]): FileId[] =>
      some.filter((each) => each.repository === repository).map(({ file }) => file);
    const matches = matchTask(repository.index, terms, idsOf(outlined));
    return { selectedFiles: idsOf(files), matches, definitions, isPlain };
  });
}

/** Every file with its outline, or only what is in focus. The first never says less than the second. */
export function listOf(
  selection: Selection,
  focus: Focus,
  isFull: boolean,
  label: PathLabel,
): Entry[] {
  const files = isFull ? entriesOf(selection) : focus.files;
  const outlined = isFull ? files : [...focus.outlined];
  const contextOf = contextsOf(selection, focus, outlined);
  return files.map((selected, at): Entry => {
    const { repository, via, variants } = selected;
    const path = label(repository, selected.path);
    if (!outlined.includes(selected)) {
      const others = variants ? ` and ${counted(variants.length, "variant")}` : "";
      // A neighbour lacks the task's words, so its path alone would not say why it is here.
      const why = via === "hop" ? `: ${selected.reason}` : "";
      const line = textOf([`${at + 1}. ${path}${others}${why}`]);
      return { selected, lengths: [line, line, line] };
    }
    const digest = digestOf(selected, at + 1, path, contextOf(repository));
    const inFocus = focus.definitions.filter(({ file }) => file === selected).length;
    const matching = selection.definitions.filter(({ file }) => file === selected).length;
    // Where the task's words stand only between a file's definitions, these would mislead.
    const isWanted = at === 0 || via === "named";
    const ofLeader = isWanted ? FEW_DEFINITIONS : Math.min(FEW_DEFINITIONS, matching);
    const few = inFocus || (focus.outlined.has(selected) ? ofLeader : 1);
    const isAnswered = inFocus > 0 && focus.confidence === "plain";
    const isOpened = isFull || (via === "named" && !isAnswered);
    const most = isOpened ? Math.max(few, definitionsAt(at, selected)) : few;
    return { selected, digest, lengths: [digest.text(most), digest.text(few), digest.title] };
  });
}

/** The lowest-ranked files are dropped first. */
export function renderFiles(list: readonly Entry[], allowance: number, bodies?: Bodies): Piece {
  const room = allowance - FILES_HEADING.length;
  const { texts, whole } = bodies ? withBodies(list, room, bodies) : outlines(list, room);
  const files = list.slice(0, texts.length).map(({ selected }) => selected);
  return {
    text: texts.length === 0 ? "" : FILES_HEADING + texts.join(""),
    entries: files.map(({ repository, path, reason }, at) =>
      entryOf(repository, { kind: "file", reference: path, reason }, texts[at]!),
    ),
    files,
    shortened: !whole,
  };
}

interface Fitted {
  readonly texts: readonly string[];
  readonly whole: boolean;
}

/** Outlines shrink before any file is dropped, and grow back from the top with what is left. */
function outlines(list: readonly Entry[], room: number): Fitted {
  const full = list.map(({ lengths }) => lengths[0]);
  if (list.length === 0 || lengthOf(full) <= room) return { texts: full, whole: true };
  const texts: string[] = [];
  let left = room;
  for (const { lengths, digest } of list) {
    const [, short, least] = lengths;
    const text = [short, digest?.text(1) ?? least, least].find(({ length }) => length <= left);
    if (text === undefined) break;
    texts.push(text);
    left -= text.length;
  }
  for (const [at, text] of texts.entries()) {
    const growth = full[at]!.length - text.length;
    if (growth > left) break;
    texts[at] = full[at]!;
    left -= growth;
  }
  return { texts, whole: false };
}

function withBodies(entries: readonly Entry[], room: number, bodies: Bodies): Fitted {
  const listRoom = Math.max(room * SHARE_KEPT_FROM_BODIES, room - bodiesLength(entries, bodies));
  const first = entries[0]?.lengths[0].length ?? 0;
  const list = outlines(entries, Math.max(listRoom, Math.min(room, first)));
  let left = room - lengthOf(list.texts);
  let whole = list.whole;
  const texts = list.texts.map((text, at) => {
    const { selected, digest } = entries[at]!;
    const body = bodies.get(selected);
    if (body === undefined || digest === undefined) return text;
    const rendered = renderBody(digest, body, left);
    left -= rendered.text.length;
    whole &&= rendered.whole;
    return text + rendered.text;
  });
  return { texts, whole };
}

const FENCE_CHARACTERS = 24;

function bodiesLength(entries: readonly Entry[], bodies: Bodies): number {
  return entries.reduce(
    (sum, { selected }) => sum + (bodies.get(selected)?.length ?? 0) + FENCE_CHARACTERS,
    0,
  );
}
