import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { LANGUAGES, type LanguageId, languageStatedBy } from "../../model/languages.js";
import { findSecrets, masked, type Span } from "../secrets/content.js";
import { cellsOf } from "./notebook.js";

export type Admission =
  | { kind: "admitted"; language: LanguageId; text: string; redactions: number; utf8: boolean }
  | { kind: "skipped"; reason: "binary" | "lfs-pointer" };

/** The digest tells one value from another. It could be guessed back, so it is never kept. */
type OnSecret = (line: number, digest: string) => void;

/** As far as git looks for a NUL. */
const SAMPLE_BYTES = 8000;
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;
/** Controls but white space, and bytes that are no UTF-8. */
const NOT_TEXT = /[^\P{Cc}\t-\r]|\ufffd/gu;
/** Compressed data has about half, and so has UTF-16 without its mark. */
const MOST_NOT_TEXT = 0.1;
/** Grammars take a NUL for the end of the file, and Postgres refuses one. */
const VISIBLE_NUL = "␀";

/** A NUL is git's sign of a binary file. In a source file it may be a character of a string. */
function isBinary(sample: string, language: LanguageId): boolean {
  if (!sample.includes("\0")) return false;
  if (language === "text" || ["config", "data"].includes(LANGUAGES[language].category)) return true;
  return sample.match(NOT_TEXT)!.length > sample.length * MOST_NOT_TEXT;
}

/** The one way from a file's bytes to its text, through the secret gate. */
export function admit(bytes: Uint8Array, ofPath: LanguageId, onSecret?: OnSecret): Admission {
  const sample = legacyHookDecode(bytes.subarray(0, SAMPLE_BYTES));
  const language = ofPath === "text" ? (languageStatedBy(sample) ?? ofPath) : ofPath;
  if (isBinary(sample, language)) return { kind: "skipped", reason: "binary" };
  if (LFS_POINTER.test(sample)) return { kind: "skipped", reason: "lfs-pointer" };
  const raw = bytes.length > SAMPLE_BYTES ? legacyHookDecode(bytes) : sample;
  const cells = language === "notebook" ? cellsOf(raw) : undefined;
  const text = (cells ?? raw).replaceAll("\r\n", "\n").replaceAll("\0", VISIBLE_NUL);
  // Cells hold both prose and code.
  const found = cells ? findSecrets(text, "text", ["python"]) : findSecrets(text, language);
  // What a notebook's outputs hold is not shown, and is committed all the same.
  if (onSecret && cells) tellSecrets(raw, findSecrets(raw, language), onSecret);
  else if (onSecret) tellSecrets(text, found, onSecret);
  return { kind: "admitted", language, ...masked(text, found), utf8: isUtf8(bytes) };
}

function tellSecrets(text: string, found: readonly Span[], onSecret: OnSecret): void {
  let line = 1;
  let counted = 0;
  for (const { start, end } of found.toSorted((left, right) => left.start - right.start)) {
    for (; counted < start; counted++) if (text[counted] === "\n") line++;
    const value = text.slice(start, end).replace(/\s+/g, "");
    onSecret(line, createHash("sha256").update(value).digest("hex"));
  }
}
