import { manifestFormatOf } from "../manifests/registry.js";
import { type LanguageId, languageOf } from "../../model/languages.js";
import { isSecretUnlessGuide } from "../secrets/names.js";

/** All that a file's path decides about its facts. */
export interface Reading {
  readonly language: LanguageId;
  readonly manifestFormat: string | undefined;
  /** Its name is that of a secret file, and its place that of a guide. */
  readonly mustBeGuide?: boolean;
}

export interface BatchFile extends Reading {
  readonly blob: string;
  readonly size: number;
  /** Undefined for a file that is too large to read. */
  readonly bytes: Uint8Array | undefined;
}

/** What a parser process is asked to do. It gets no paths, so facts cannot depend on one. */
export interface Batch {
  readonly files: readonly BatchFile[];
  readonly parseMilliseconds: number;
  /** For a file that has already brought a parser process down. */
  readonly wordsOnly: boolean;
  /** For a suspect: the process ends itself after this much processor time. */
  readonly processorMilliseconds?: number;
  /** The pool has much work, so speed counts for more than memory. */
  readonly isOfMany?: boolean;
}

export function readingOf(path: string): Reading {
  return {
    language: languageOf(path),
    manifestFormat: manifestFormatOf(path)?.id,
    mustBeGuide: isSecretUnlessGuide(path),
  };
}

export function readingName({ language, manifestFormat, mustBeGuide }: Reading): string {
  if (mustBeGuide) return `${language} guide`;
  return manifestFormat === undefined ? language : `${language} ${manifestFormat}`;
}
