import type { SourceFacts } from "../../model/facts.js";
import type { LanguageId } from "../../model/languages.js";
import type { EdgeKind } from "../../model/links.js";
import type { RepositoryView } from "../languages/language.js";
import type { Found } from "../languages/outline.js";
import type { Target } from "../languages/targets.js";
import type { Code, Reader } from "./code.js";
import type { Named } from "./expressions.js";
import type { RouteWriter } from "./routes/writer.js";

/** The file that holds a mention. */
export interface Site {
  readonly path: string;
  readonly repository: RepositoryView;
}

export interface Match {
  readonly code: Code;
  /** The pattern's groups, from 1. */
  readonly groups: readonly (string | undefined)[];
  /** The offset after the match. */
  readonly end: number;
  readonly facts: SourceFacts;
}

/** One way in which a framework names a file. Reading sees no path, and following sees no text. */
export interface Row {
  readonly languages: readonly LanguageId[];
  /** Global. It is tried on the raw text first, so a file without a match costs one search. */
  readonly pattern: RegExp;
  /** A second cheap test of the raw text. */
  wanted?(text: string, language: LanguageId): boolean;
  readonly reader: Reader;
  /** `read` is called for the first match alone, and takes in the whole file. */
  readonly once?: boolean;
  read?(match: Match): readonly Named[];
  /** Writes down the HTTP routes that the whole file serves or calls. */
  routes?(writer: RouteWriter): void;
  outline?(text: string, language: LanguageId): Found[];
  /** Other files can find these mentions: all of the form together, or those of one name. */
  readonly shared?: "by-form" | "by-name";
  /** Whether the text means anything in this place. */
  applies?(site: Site): boolean;
  /** An empty list says that nothing was meant. */
  follow?(named: Named, site: Site): readonly Target[];
  /** `convention` unless it says otherwise. */
  readonly kind?: EdgeKind;
}

/** A framework's rows, by the form of their mentions. */
export type Convention = Readonly<Record<string, Row>>;
