import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { LanguageId } from "../model/languages.js";
import { redact } from "../secrets/content.js";

export type Admission =
  | { kind: "admitted"; text: string; redactions: number; utf8: boolean }
  | { kind: "skipped"; reason: "binary" | "lfs-pointer" };

/** As far as git looks for a NUL. */
const SAMPLE_BYTES = 8000;
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;

/** The one way from a file's bytes to its text, through the secret gate. */
export function admit(bytes: Uint8Array, language: LanguageId): Admission {
  const sample = legacyHookDecode(bytes.subarray(0, SAMPLE_BYTES));
  if (sample.includes("\0")) return { kind: "skipped", reason: "binary" };
  if (LFS_POINTER.test(sample)) return { kind: "skipped", reason: "lfs-pointer" };
  const raw = bytes.length > SAMPLE_BYTES ? legacyHookDecode(bytes) : sample;
  return {
    kind: "admitted",
    ...redact(raw.replaceAll("\r\n", "\n"), language),
    utf8: isUtf8(bytes),
  };
}
