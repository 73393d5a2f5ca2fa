import { fenced } from "./text.js";
import type { FileDigest } from "./file-digest.js";
import { describeLines, type Lines } from "./passages.js";

/** The whole body where it fits; otherwise as many of the parts that matter as do. */
export function renderBody(
  { selected, highlights }: FileDigest,
  body: string,
  room: number,
): { text: string; whole: boolean } {
  const { language } = selected.repository.index.files[selected.file]!;
  // A notebook has blank lines in place of its outputs.
  const shown = (text: string): string =>
    language === "notebook"
      ? `${text.replace(/\n{3,}/g, "\n\n").replace(/^\n+|\n+$/g, "")}\n`
      : text;
  const whole = shown(body);
  if (whole.length <= room) {
    const text = whole.trim() === "" ? "" : `${fenced(whole, language)}\n`;
    if (text.length <= room) return { text, whole: true };
  }

  const lines = body.split("\n");
  const excerpts: (Lines & { text: string })[] = [];
  let left = room;
  for (const range of highlights) {
    const { line, endLine } = range;
    if (excerpts.some((shown) => shown.line <= endLine && line <= shown.endLine)) continue;
    const code = shown(`${lines.slice(line - 1, endLine).join("\n")}\n`);
    if (code.length > left) continue;
    const text = `Excerpt, ${describeLines(range)}:\n${fenced(code, language)}\n`;
    if (text.length > left) continue;
    excerpts.push({ line, endLine, text });
    left -= text.length;
  }
  excerpts.sort((first, second) => first.line - second.line);
  return { text: excerpts.map(({ text }) => text).join(""), whole: false };
}
