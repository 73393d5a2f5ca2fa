import fc from "fast-check";
import { expect, test } from "vitest";
import { gapsInDependents } from "../../../src/engine/graph/gaps.js";
import { Sheet } from "../../../src/engine/languages/styles/sheet.js";
import { Unreadable } from "../../../src/engine/languages/scan/lexer.js";
import { referencesTo } from "../../../src/engine/symbols/references.js";
import { indexRepository } from "../../../src/index.js";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { factsOf, indexOf } from "../../support/indexes.js";
import { targetsOf } from "../../support/linking.js";
import { createRepository, temporaryFolder } from "../../support/repositories.js";
import { expectUses } from "../../support/symbols.js";

async function outlineOf(path: string, text: string) {
  const { definitions } = await factsOf(path, text);
  return definitions.map(({ line, endLine, kind, name }) => `${line}-${endLine} ${kind} ${name}`);
}

test("the outline of SCSS has nested rules under the names that they compile to", async () => {
  const text = `// it's a card {
$gap: 4px !default;
@mixin raised($by: 1) { $local: 2; &:hover { top: $by } }
@function double($n) { @return $n * 2; }
%plain { border: 0 }
.card,
.tile {
  --card-bg: url(http://a/b;c.png);
  font: { size: 1px; }
  &__title { content: "}"; }
  @media (min-width: 1px) {
    a:hover { color: red }
  }
  @at-root .loose { top: 0 }
  .dark & { top: 0 }
}
@keyframes fade { from { top: 0 } 50% { top: 1px } }`;
  expect(await outlineOf("a.scss", text)).toEqual([
    "2-2 variable $gap",
    "3-3 mixin raised",
    "3-3 rule &:hover",
    "4-4 function double",
    "5-5 rule %plain",
    "6-16 rule .card, .tile",
    "8-8 variable --card-bg",
    "10-10 rule .card__title, .tile__title",
    "12-12 rule .card a:hover, .tile a:hover",
    "14-14 rule .loose",
    "15-15 rule .dark .card, .dark .tile",
    "17-17 rule fade",
  ]);
});

test("the outlines of Less, of the indented syntax and of a component's styles", async () => {
  const less =
    "@gap: 4px;\n@on : 1;\n.raised(@by; @c: 1) when (@by) { top: @by }\n.@{name}-x { .raised(1; 2); &-y { top: 0 } }";
  expect(await outlineOf("a.less", less)).toEqual([
    "1-1 variable @gap",
    "2-2 variable @on",
    "3-3 mixin .raised",
    "4-4 rule .@{name}-x",
    "4-4 rule .@{name}-x-y",
  ]);
  const sass =
    "/* it's\n  .no\n$gap: (a: 1,\n  b: 2)\n=raised\n  top: 0 // it's\n.a,\n.b\n  +raised\n\n  &-c\n    top: 0\n.d\n  top: 0";
  expect(await outlineOf("a.sass", sass)).toEqual([
    "3-4 variable $gap",
    "5-6 mixin raised",
    "7-12 rule .a, .b",
    "11-12 rule .a-c, .b-c",
    "13-14 rule .d",
  ]);
  const vue =
    '<style lang="scss">\n.a { &-b { top: 0 } }\n</style>\n<style>"</style>\n<script>\nfunction f() {}\n</script>';
  expect(await outlineOf("A.vue", vue)).toEqual(["2-2 rule .a", "2-2 rule .a-b", "6-6 function f"]);
});

test("a mistake costs no other rule", async () => {
  const text = ".a { colour red; top: 0 }\n}\n.b { top: 0 }\n.c { top: 0";
  expect(await outlineOf("a.css", text)).toEqual(["1-1 rule .a", "3-3 rule .b", "4-4 rule .c"]);
});

test("any text gives lines within it, or is refused", () => {
  const pieces = [
    ..."{}();:,&\"'\n\\ ",
    "/*",
    "*/",
    "//",
    "#{",
    "@{",
    "@use ",
    "@mixin ",
    "@at-root",
    "$a",
    ".a",
    "url(",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => all.join(""));
  const property = fc.property(
    texts,
    fc.constantFrom("css", "scss", "sass", "less"),
    (text, id) => {
      try {
        for (const { line, endLine } of new Sheet(text, id).definitions)
          expect(line >= 1 && line <= endLine && endLine <= text.split("\n").length).toBe(true);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("Sass finds partials, index files, load paths, aliases and packages", async () => {
  const contents = {
    "package.json": JSON.stringify({
      dependencies: { bootstrap: "5" },
      workspaces: ["ui"],
      devDependencies: { ui: "*" },
      scripts: { css: "sass --load-path=shared web:out" },
    }),
    "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./web/*"]}}}',
    "web/pages/main.scss": `@use "sass:math"; @use "../a" as *; @forward "b" show x;
      @import "c", 'd.scss', "bootstrap/scss/grid", "~bootstrap/x", url(https://example.com/a.css);
      @use "tokens" with ($a: "no"); @use "@/e"; @use "pkg:ui/f"; @import "base/g", "parts/*";
      .a { @include meta.load-css("h"); } /* @import "no"; */
      @import "./gone", "lonely", "#{$theme}/x";`,
    ...Object.fromEntries(
      `web/_a.scss web/pages/b/_index.scss web/pages/c.sass web/pages/_d.scss shared/_tokens.scss
      web/_e.scss ui/_f.scss web/base/_g.scss web/pages/parts/_i.scss web/pages/h.css other/_lonely.scss`
        .split(/\s+/)
        .map((path) => [path, ""]),
    ),
    "ui/package.json": '{"name": "ui"}',
  };
  expect((await targetsOf("web/pages/main.scss", contents)).sort()).toEqual([
    "#{$theme}/x: no-such-file",
    "./gone: no-such-file",
    "lonely: unknown-package",
    "shared/_tokens.scss",
    "ui/_f.scss",
    "web/_a.scss",
    "web/_e.scss",
    "web/base/_g.scss",
    "web/pages/_d.scss",
    "web/pages/b/_index.scss",
    "web/pages/c.sass",
    "web/pages/h.css",
    "web/pages/parts/_i.scss",
  ]);
});

test.each([
  ["a.css", '@import url(b.css) screen; @import "c.css" layer(x);', ["b.css", "c.css"]],
  ["a.css", '.a { composes: b from "./b.css"; composes: c from global }', ["b.css"]],
  ["a.css", '@value red from "./b.css";', ["b.css"]],
  ["a.less", '@import (reference) "b"; @import (css) url("c.css");', ["b.less", "c.css"]],
  ["a.sass", "@import b, c", ["_b.scss", "c.css"]],
  ["A.svelte", '<style lang="scss">@use "b";</style>', ["_b.scss"]],
])("%s with %s", async (path, text, targets) => {
  const contents = { [path]: text, "b.css": "", "c.css": "", "b.less": "", "_b.scss": "" };
  expect(await targetsOf(path, contents)).toEqual(targets);
});

test("a package's exports give a stylesheet its own entry", async () => {
  const contents = {
    "package.json": '{"workspaces": ["ui"], "dependencies": {"ui": "*"}}',
    "ui/package.json": '{"name": "ui", "exports": {"import": "./a.js", "sass": "./b.scss"}}',
    "ui/a.js": "",
    "ui/b.scss": "",
    "c.scss": '@use "ui";',
  };
  expect(await targetsOf("c.scss", contents)).toEqual(["ui/b.scss"]);
});

test("uses of mixins, functions, placeholders, keyframes and variables", () =>
  expectUses({
    "lib/_index.scss": '@forward "size";',
    "lib/_size.scss": `$gap: 4px;
      @function double($gap) { @return $gap * 2; }
      @mixin pad($by: $gap) { padding: double($by); } «$gap@lib read» «double call»
      %plain { border: 0 }
      @keyframes fade { to { top: 0 } }`,
    "a.scss": `@use "lib"; @use "lib/size" as s;
      .a { @include lib.pad($by: 1); «pad call»
        top: s.double(
          lib.$gap); «$gap@lib read»
        content: "$gap"; // $gap
        content: "#{s.$gap}"; «$gap@lib read»
        @each $key, $gap in $all { top: $gap }
      }`.replace("s.double(", "s.double( «double call»"),
    "b.scss": '@import "lib/size", "part";',
    "_part.scss": `.b { @extend %plain; «%plain extends»
      animation: fade 1s; «fade read»
      margin: -$gap; «$gap@lib read»
      color: var(--ink); } «--ink read»`,
    "_lost.scss": ".c { @include pad; } «pad call?»",
    "own.scss": "$gap: 1px; .d { top: $gap }",
    "light.css": ":root { --ink: black }",
    "dark.css": ".dark { --ink: white; color: var(--ink, red) } «--ink read»",
    "a.less": `@import "b";
      .e { .round(@size; 2); «.round call» «@size read»
        .@{size}-f { top: 0 } } «@size read»`.replaceAll("«@size", "«size"),
    "b.less": "@size: 1px;\n.round(@size; @b) { top: @size }",
    "c.module.css": '.g { composes: base from "./d.module.css" } «.base extends»',
    "d.module.css": ".base { top: 0 }",
  }));

test("a bare name means code before a rule, and a custom property is one thing", async () => {
  const index = await indexOf({
    "a.ts": "export function table() {}",
    "a.css": "table { --ink: 0 }\n.table { --ink: 1 }",
    "b.css": ":root { --ink: 2 }",
  });
  expect(referencesTo(index, "table").definitions).toMatchObject([{ path: "a.ts" }]);
  expect(referencesTo(index, ".table").definitions).toMatchObject([{ path: "a.css", line: 2 }]);
  expect(referencesTo(index, "ink")).toMatchObject({
    ambiguous: false,
    definitions: { length: 3 },
  });
});

const rules = (count: number, name: string) =>
  Array.from({ length: count }, (_, at) => `.${name}${at} {\n  color: red;\n  top: 0;\n}\n`).join(
    "",
  );

test("a built stylesheet has no outline, and leaves no gap in the graph", async () => {
  const index = await indexOf({
    "a.css": rules(1000, "a").replaceAll("\n", ""),
    "b.css": `${rules(1000, "a")}/*# sourceMappingURL=b.css.map */`,
    "c.css": "/* Generated by a tool */\n:root { --ink: 0 }",
  });
  expect(index.files.map((_, file) => index.definitions(file).length)).toEqual([0, 0, 2]);
  expect(gapsInDependents(index, [2], []).warnings).toEqual([]);
});

test("the section points at a rule's own line in a long stylesheet", async () => {
  const text = `${rules(20, "story")}a.tag {\n  color: blue;\n}\n${rules(300, "comment")}`;
  const { path } = createRepository({ "app.css": text, "README.md": "A site" });
  const repository = await indexRepository(path, { home: temporaryFolder() });
  expect((await repository.select("tag colours")).text).toContain("L81-83 a.tag");
});

test("an incremental index of stylesheets equals a clean one", () =>
  expectIncrementalEqualsClean(
    {
      "web/a/main.scss": ['@use "b";', '@import "c/*", "b";'],
      "web/a/_b.scss": [""],
      "web/b/_index.scss": [""],
      "web/a/c/_d.scss": ['@use "b";'],
      "lib/_b.scss": [""],
      "package.json": ["{}", '{"scripts": {"a": "sass -I lib web"}}'],
    },
    { numRuns: 6 },
  ));
