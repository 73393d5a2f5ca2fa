import fc from "fast-check";
import { expect, test } from "vitest";
import { keywordScanner } from "../../../src/engine/secrets/keywords.js";

const KEYWORDS = ["key", "keys", "keyed", "pw=", "$1$", "eye"];
const text = fc
  .array(fc.constantFrom(...KEYWORDS, "KEY", "ke", "y", "s", " ", "é", "密"), { maxLength: 8 })
  .map((pieces) => pieces.join(""));

test("a rule runs wherever its keyword starts, up to the text's last characters", () => {
  const found: string[] = [];
  const scan = keywordScanner(
    KEYWORDS.map((keyword) => ({
      keywords: [keyword],
      apply: (_, at) => (found.push(`${at} ${keyword}`), at),
    })),
  );
  const property = fc.property(text, (text) => {
    scan({ text, language: "text", hide() {} });
    const expected = [...text].flatMap((_, at) =>
      KEYWORDS.filter((keyword) => text.toLowerCase().startsWith(keyword, at)).map(
        (keyword) => `${at} ${keyword}`,
      ),
    );
    expect(found.splice(0)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
