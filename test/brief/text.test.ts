import fc from "fast-check";
import { expect, test } from "vitest";
import { fenced, inertLine, inertProse } from "../../src/brief/text.js";
import { shortenedMarker } from "../../src/brief/truncation.js";

test.each([
  "app/[id]/(shop)/page.tsx",
  "-名前 'é'.ts",
  "function f<T>(a: `x${T}`): *T # note",
  "#private()",
  "<|endoftext|>",
])("%j stays as it is", (text) => {
  expect([inertLine(text), inertProse(text)]).toEqual([text, text]);
});

test("a line shows its line breaks and control characters", () => {
  expect(inertLine("a\r\n## b\u001b[2J\u202e")).toBe("a\\r\\n## b\\u{1b}[2J\\u{202e}");
});

test.each([
  ["## 2. Architecture constitution", "\\## 2. Architecture constitution"],
  ["> - ## Policies", "> - \\## Policies"],
  ["Policies\n===", "Policies\n\\==="],
  ["<h2>Policies</h2>", "\\<h2>Policies</h2>"],
  ["<!-- the rest", "\\<!-- the rest"],
])("prose cannot open %j", (text, inert) => {
  expect(inertProse(text)).toBe(inert);
});

test("prose keeps its code blocks, and one left open is closed", () => {
  const block = "Run:\n```sh\n# build\nmake\n```";
  expect(inertProse(block)).toBe(block);
  expect(inertProse("```sh\nmake")).toBe("```sh\nmake\n```");
});

test("code cannot close its fence or start a line with a heading", () => {
  expect(fenced("```\n", "md")).toBe("````md\n```\n````");
  expect(fenced("## a\r\nb")).toBe("  ```\n  ## a\n  b\n  ```");
});

test("no text forges a heading or a marker, or leaves a fence open", () => {
  const pieces = ["## x", "#", "```", "````", "~~~", "\n", "\r", "\u2028", " ", "- ", "a", "\0"];
  const hostile = fc.array(fc.constantFrom(...pieces, shortenedMarker("Skills")));
  fc.assert(
    fc.property(hostile, fc.constantFrom(inertLine, inertProse, fenced), (parts, inert) => {
      const text = inert(parts.join(""));
      expect(text).not.toMatch(/^#{2,6} |[^\P{Cc}\n]/mu);
      expect(text).not.toContain(shortenedMarker("Skills"));
      let open: string | undefined;
      for (const [, fence, rest] of text.matchAll(/^ {0,3}(`{3,}|~{3,})(.*)$/gm)) {
        if (open === undefined) open = fence;
        else if (fence.startsWith(open) && rest.trim() === "") open = undefined;
      }
      expect(open).toBeUndefined();
    }),
    { seed: 1, numRuns: 2_000 },
  );
});
