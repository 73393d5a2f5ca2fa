// The brief that comes with a prompt: a few thousand bytes, and only what the model lacks.
import { withoutSecrets } from "../../../engine/secrets/typed.js";
import { TOTAL_BUDGET } from "../../../model/limits.js";
import { type Warning, wordWarnings } from "../../../model/warnings.js";
import { clipped } from "../../../model/wording.js";
import type { TaskScope } from "../../governance/governance.js";
import type { Brief, BriefRequest } from "../brief.js";
import { sharesOf } from "../budget.js";
import { type BriefSources, guidanceSections, originsOf } from "../compile.js";
import { bullet } from "../layout.js";
import { type Item, entityOf, wholeSection } from "../section.js";
import { RANKS } from "../sections/context.js";
import { recordStamps } from "../stamps.js";
import {
  CUT_NOTICE_BYTES,
  type Piece,
  type Shown,
  cutNotice,
  fitPieces,
  hashOf,
  markOfCut,
  partsOfKey,
  piecesOf,
  wasCut,
} from "./fit.js";
import { placePieces, usePieces } from "./places.js";

const BINDING_KINDS = ["policy", "rule", "mission", "clause"];
/** Whatever the task, a brief is offered all of these. One that it is not offered is gone. */
const STANDING_KINDS = ["policy", "rule", "clause", "context"];
const LONGEST_WARNING = 600;
/** Of the places that a conversation was shown, the newest are remembered. */
const MOST_PLACES_KEPT = 500;

/** What the rules and the code offer for a prompt, before the session's state says what there is room for. */
export interface Offer {
  readonly scope: TaskScope;
  /** False for a prompt such as "yes, go on". The scope is then the last task's. */
  readonly isNewTask: boolean;
  readonly guidance: readonly Piece[];
  readonly places: readonly Piece[];
  readonly warnings: readonly string[];
  /** Those of the warnings that are said with every prompt. */
  readonly repeated: readonly string[];
  readonly withdrawn: readonly string[];
  /** As if the text held every selected file, and no record. */
  readonly origins: ReturnType<typeof originsOf>;
}

interface ShortBriefRequest extends Pick<BriefSources, "governance" | "mission"> {
  readonly shown: Shown;
  readonly bytes: number;
  /** The agent has fetched the whole brief since the last short one. */
  readonly hasWhole: boolean;
  readonly warnings: readonly string[];
  /** A line each. */
  readonly neighbours: readonly string[];
}

interface ShortBrief extends Brief {
  readonly shown: Shown;
  /** No rule that binds the agent was left out. */
  readonly hasAllRules: boolean;
}

export function offerOf(
  sources: BriefSources,
  request: BriefRequest,
  shown: Shown,
  isNewTask: boolean,
): Offer {
  const { code } = sources;
  const origins = originsOf(sources, [], code.selection.files);
  const scope = { ...request, ...origins.reach };
  const guidance = guidanceSections(sources, scope, sharesOf(TOTAL_BUDGET)).flatMap(
    ({ draft: { name, opening, items } }) =>
      piecesOf({ name, opening, items }, precedenceOf, versionOf),
  );
  const hasPlaces = Object.keys(shown).some((key) => partsOfKey(key).kind === "file");
  const wantsPlaces = isNewTask || (!hasPlaces && scope.intent !== "");
  return {
    scope,
    isNewTask,
    guidance,
    places: wantsPlaces ? [...placePieces(code, !hasPlaces), ...usePieces(code)] : [],
    warnings: wordWarnings(warningsOf(sources, wantsPlaces, hasPlaces)),
    repeated: wordWarnings(stillIndexing(sources)),
    withdrawn: withdrawnKeys(sources, guidance, shown),
    origins,
  };
}

export function compileShortBrief(offer: Offer, request: ShortBriefRequest): ShortBrief {
  const { isNewTask, guidance, withdrawn } = offer;
  const { shown, hasWhole } = request;
  const warnings = [...offer.warnings, ...request.warnings];
  const pieces = [
    ...linePieces("Warnings", "warning", warnings, "warning"),
    ...linePieces("No longer in force", "withdrawal", withdrawn.map(describeKey), "binding"),
    ...guidance.filter(({ precedence }) => precedence !== "other"),
    ...offer.places,
    ...guidance.filter(({ precedence }) => precedence === "other"),
    ...linePieces(
      "Other live sessions",
      "session",
      isNewTask ? request.neighbours : [],
      "decision",
    ),
  ];

  const indexing = new Set(offer.repeated);
  const isDue = (piece: Piece): boolean => {
    if (shown[piece.key] === markOfCut(piece)) {
      return !hasWhole && (isNewTask || piece.precedence === "binding");
    }
    return shown[piece.key] !== piece.hash || indexing.has(piece.item.entry.reason);
  };
  const due = pieces.filter(isDue);
  const whole = fitPieces(due, request.bytes);
  const kept = whole.size === due.length ? whole : fitPieces(due, request.bytes - CUT_NOTICE_BYTES);
  const cut = due.filter((piece) => !kept.has(piece));

  const sections = [...new Set(pieces.map(({ draft }) => draft))].flatMap((draft) => {
    const items = due.filter((piece) => piece.draft === draft && kept.has(piece));
    const ordered = new Set(items.map(({ item }) => item));
    const chosen = draft.items.filter((item) => ordered.has(item));
    return chosen.length === 0 ? [] : [wholeSection({ ...draft, items: chosen })];
  });
  const isCut = new Set(cut);
  const marks = pieces.flatMap((piece): [string, string][] => {
    if (isCut.has(piece)) return [[piece.key, markOfCut(piece)]];
    return kept.has(piece) || hasWhole || !wasCut(shown[piece.key])
      ? [[piece.key, piece.hash]]
      : [];
  });
  const isUntold = cut.some(({ item }) => item.entry.kind === "withdrawal");
  const next = { ...stillShown(shown, isUntold ? [] : withdrawn), ...Object.fromEntries(marks) };
  const held = pieces.filter(({ key, hash }) => next[key] === hash).map(({ item }) => item.entry);
  return {
    text: cutNotice(cut) + sections.map(({ text }) => text).join(""),
    sections: sections.map(({ name, text, budget }) => ({ name, characters: text.length, budget })),
    warnings,
    manifest: sections.flatMap(({ manifest }) => manifest),
    ...originsHeld(offer, request, held),
    cut: cut.map(({ draft, item: { entry } }) => ({
      section: draft.name,
      kind: entry.kind,
      reference: entry.reference,
      entity: entry.entity,
    })),
    shown: next,
    hasAllRules: !cut.some(({ precedence }) => precedence === "binding"),
  };
}

function originsHeld(
  { origins }: Offer,
  { governance, mission }: ShortBriefRequest,
  held: readonly Item["entry"][],
): Offer["origins"] {
  const paths = new Set(held.flatMap(({ kind, reference }) => (kind === "file" ? reference : [])));
  const isHeld = ({ path }: { readonly path: string }): boolean => paths.has(path);
  const repositories = origins.stamps.repositories.map((each) => ({
    ...each,
    files: each.files.filter(isHeld),
  }));
  return {
    ...origins,
    files: origins.files.filter(isHeld),
    stamps: { ...recordStamps(governance, mission, held), repositories },
  };
}

function precedenceOf({ entry: { kind }, rank }: Item): Piece["precedence"] {
  const isSecurityRule = kind === "context" && rank === RANKS.security;
  if (BINDING_KINDS.includes(kind) || isSecurityRule) return "binding";
  const isForTheseFiles = kind === "context" && rank === RANKS.nearest;
  return ["decision", "answer"].includes(kind) || isForTheseFiles ? "decision" : "other";
}

/** A rule's reason says whether its constitution is approved, which changes what it means. */
function versionOf({ text, entry }: Item): string {
  return entry.kind === "rule" ? entry.reason + text : text;
}

/** For what is no record. A line is its own name, so one that changes is a new one. */
function linePieces(
  name: string,
  kind: string,
  lines: readonly string[],
  precedence: Piece["precedence"],
): Piece[] {
  const items = lines.map((line, position) => ({
    text: bullet(clipped(line, LONGEST_WARNING)),
    rank: position - lines.length,
    entry: { kind, reference: name, entity: hashOf(line), version: null, reason: line },
  }));
  return piecesOf({ name, opening: [`## ${name}`], items }, () => precedence);
}

/** Said with every prompt for as long as it lasts. A server indexes whatever it has no index of. */
function stillIndexing({ code: { warnings } }: BriefSources): Warning[] {
  const failed = new Set(warnings.map((each) => each.kind === "index-failed" && each.repository));
  return warnings.flatMap((warning) =>
    (warning.kind === "not-indexed" || warning.kind === "still-indexing") &&
    !failed.has(warning.repository)
      ? [{ ...warning, kind: "still-indexing" as const }]
      : [],
  );
}

function warningsOf(sources: BriefSources, wantsPlaces: boolean, hasPlaces: boolean): Warning[] {
  const { code, rulebookWarnings = [] } = sources;
  const ofSelection = code.selection.warnings.filter(
    ({ kind }) => wantsPlaces && (kind !== "no-match" || !hasPlaces),
  );
  return [
    ...code.warnings.filter(({ kind }) => kind !== "not-indexed"),
    ...stillIndexing(sources),
    ...rulebookWarnings,
    ...ofSelection,
  ];
}

function withdrawnKeys({ governance }: BriefSources, offered: Piece[], shown: Shown): string[] {
  const keys = new Set(offered.map(({ key }) => key));
  const inForce = new Set([
    ...governance.decisions.map((record) => entityOf("decision", record)),
    ...governance.skills.map((record) => entityOf("skill", record)),
  ]);
  return Object.keys(shown).filter((key) => {
    const { kind, entity } = partsOfKey(key);
    if (STANDING_KINDS.includes(kind)) return !keys.has(key);
    return (kind === "decision" || kind === "skill") && !inForce.has(entity);
  });
}

function describeKey(key: string): string {
  const { kind, reference } = partsOfKey(key);
  return `The ${kind === "context" ? "note" : kind} ${JSON.stringify(withoutSecrets(reference))}`;
}

/** A warning is forgotten once it has passed, so that it is said again if it returns. */
function stillShown(shown: Shown, withdrawn: readonly string[]): Shown {
  const keys = Object.keys(shown);
  const ofKind = (kind: string): string[] => keys.filter((key) => partsOfKey(key).kind === kind);
  const forgotten = new Set([
    ...withdrawn,
    ...ofKind("warning"),
    ...ofKind("withdrawal"),
    ...ofKind("file").slice(0, -MOST_PLACES_KEPT),
    ...ofKind("uses").slice(0, -MOST_PLACES_KEPT),
    ...ofKind("session").slice(0, -MOST_PLACES_KEPT),
  ]);
  return Object.fromEntries(Object.entries(shown).filter(([key]) => !forgotten.has(key)));
}
