import { describe, expect, test } from "vitest";
import { boundedRegExp } from "../../../src/model/patterns.js";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { targetsOf } from "../../support/linking.js";
import { cases, empty } from "./cases.js";

describe("platforms", () => {
  const files = empty(`Picker.ios.tsx Picker.android.tsx Map.tsx Map.native.tsx Map.web.tsx
    list/index.ios.js list/index.android.js db.ts db.web.ts`);
  cases("a.tsx", files, [
    [`import "./Picker"`, "Picker.android.tsx", "Picker.ios.tsx"],
    [`import "./Picker.ios"`, "Picker.ios.tsx"],
    [`import "./Map"`, "Map.native.tsx", "Map.tsx", "Map.web.tsx"],
    [`import "./list"`, "list/index.android.js", "list/index.ios.js"],
    [`import "./db"`, "db.ts"],
  ]);
  const tsconfig = `{"compilerOptions": {"moduleSuffixes": [".tv", ""]}}`;
  cases("a.ts", { ...empty("b.ts b.tv.ts"), "tsconfig.json": tsconfig }, [
    [`import "./b"`, "b.ts", "b.tv.ts"],
  ]);
});

describe("globs, addresses and workers", () => {
  const [A, B, C] = ["src/pages/a.ts", "src/pages/b.ts", "src/pages/deep/c.js"];
  const files = {
    ...empty(`${A} ${B} ${C} src/pages/.hidden.ts src/a.txt src/a.html src/a.css public/sw.js`),
    "package.json": `{"imports": {"#pages/*": "./src/pages/*"}}`,
    "vite.config.ts": `export default { resolve: { alias: { "@": "/src" } } }`,
  };
  cases("src/main.ts", files, [
    [`import.meta.glob("./pages/*.ts")`, A, B],
    [`import.meta.glob<Page>(["/src/pages/**/*.[jt]s", "!**/b.ts"], { eager: true })`, A, C],
    [`import.meta.glob(["@/pages/*.{ts,js}", "!./pages/a.ts"])`, B],
    [`import.meta.glob("./*.js", { base: "./pages/deep" })`, C],
    [`import.meta.glob("#pages/b.*")`, B],
    [`import.meta.glob("./none/*")`, "./none/*: no-such-file"],
    [`// import.meta.glob("./pages/*.ts")\nconst a = \`\${1} import.meta.glob("./pages/*.ts")\``],
    [String.raw`require.context("./pages", true, /(a|c)\.[jt]s$/)`, A, C],
    [`require.context("./pages", false)`, A, B],
    [`require.context("./pages", true, /(a+)+$/)`, "./pages: computed"],
    ["const load = (name) => import(`./pages/${name}.ts`)", A, B],
    [`require("./pages/" + name + ".js")`, A, B],
    ["import(`./${name}`)", "`./${name}`: computed"],
    [`new Worker(new URL("./pages/a.ts", import.meta.url)); new URL(".", import.meta.url)`, A],
    [`new URL("a.txt", import.meta.url); new URL("./a.css", location.href)`, "src/a.txt"],
    [`navigator.serviceWorker.register("/sw.js"); new Worker("emails")`, "public/sw.js"],
    [`import a from "./a.txt?raw"; import W from "@/pages/a?worker&inline"`, "src/a.txt", A],
    [
      `@Component({ templateUrl: "a.html", styleUrls: ["./a.css"] }) class A {}`,
      "src/a.css",
      "src/a.html",
    ],
  ]);
  cases("index.html", files, [
    [
      `<script type="module" src="/src/pages/a.ts"></script><link href='src/a.css?v=1' rel=stylesheet>`,
      "src/a.css",
      A,
    ],
    [
      `<script type="module">import "./src/pages/b.ts"</script><script src="/sw.js"></script>`,
      "public/sw.js",
      B,
    ],
    [`<!-- <script src="/sw.js"></script> --><script src="https://example.com/sw.js"></script>`],
    [`<script src="a.ts"></script>`, "a.ts: no-such-file"],
  ]);
});

test.each([
  ["deno.json", `{"imports": {"@shop/": "./lib/"}}`],
  [
    "deno.jsonc",
    `// a\n{"imports": {"@shop/": "./no/"}, "scopes": {"./src/": {"@shop/": "./lib/"}}}`,
  ],
  ["deno.json", `{"importMap": "./config/map.json"}`],
  ["deno.json", `{"workspace": ["./lib"]}`, "@shop/lib"],
  ["index.html", `<script type="importmap">{"imports": {"@shop/": "/lib/"}}</script>`],
  ["config/importmap.rb", `pin_all_from "lib", under: "@shop"`],
  ["config/importmap.rb", `pin "b", to: "lib/b.ts"`, "b"],
  [
    "tsconfig.app.json",
    `{"include": ["src"], "compilerOptions": {"paths": {"@shop/*": ["./lib/*"]}}}`,
  ],
  [
    "config/tsconfig.a.json",
    `{"include": ["../src"], "compilerOptions": {"paths": {"@shop/*": ["../lib/*"]}}}`,
  ],
  [
    "vite.config.ts",
    `defineConfig(() => {\nreturn { resolve: { alias: {\n"@shop": fileURLToPath(new URL("./lib", import.meta.url)) } } }\n})`,
  ],
  [
    "vite.config.js",
    String.raw`const lib = resolve(__dirname, "lib")${"\n"}a = { alias: [{ find: /^@shop\/(.*)/, replacement: lib + "/$1" }] }`,
  ],
  [
    "config/webpack.dev.js",
    `a = { resolve: { alias: { b$: path.join(__dirname, "..", "lib", "b.ts") } } }`,
    "b",
  ],
  ["webpack.config.js", `a = { resolve: { modules: ["lib", "node_modules"] } }`, "b"],
  ["vue.config.js", `config.resolve.alias.set("@shop", resolve("lib"))`],
  ["next.config.js", `config.resolve.alias["@shop"] = path.resolve("lib")`],
  [".babelrc", `{"plugins": [["module-resolver", {"alias": {"@shop": "./lib"}}]]}`],
  [
    "babel.config.js",
    String.raw`a = [["module-resolver", { alias: { "^@shop/(.+)": "./lib/\\1" } }]]`,
  ],
  ["package.json", `{"jest": {"moduleNameMapper": {"^@shop/(.*)$": "<rootDir>/lib/$1"}}}`],
  ["svelte.config.js", `export default { kit: { alias: { "@shop/*": "lib/*" } } }`],
  ["nuxt.config.ts", `defineNuxtConfig({ alias: { "@shop": "./lib" } })`],
])("an alias in %s: %s", async (config, text, specifier = "@shop/b.ts") => {
  const files = {
    "tsconfig.json": "{}",
    "src/a.ts": `import "${specifier}"`,
    "lib/b.ts": "",
    "lib/deno.json": `{"name": "@shop/lib", "exports": "./b.ts"}`,
    "config/map.json": `{"imports": {"@shop/": "../lib/"}}`,
  };
  expect(await targetsOf("src/a.ts", files)).toEqual([`${specifier}: unknown-package`]);
  expect(await targetsOf("src/a.ts", { ...files, [config]: text })).toEqual(["lib/b.ts"]);
});

describe("Nuxt", () => {
  const files = {
    ...empty(
      "nuxt.config.ts app/components/base/BaseButton.vue app/components/shop/Cart.client.vue",
    ),
    "app/composables/cart.ts": "export function useCart() {}",
    "app/utils/format-price.ts": "export default () => 1",
  };
  cases("app/pages/a.vue", files, [
    [
      `<template><BaseButton /><lazy-shop-cart /><NuxtLink /></template>`,
      "app/components/base/BaseButton.vue",
      "app/components/shop/Cart.client.vue",
    ],
    [`<template><Cart /><!-- <BaseButton /> --></template>`],
    [
      `<script setup>useCart()</script><template>{{ formatPrice(1) }}</template>`,
      "app/composables/cart.ts",
      "app/utils/format-price.ts",
    ],
    [`<script setup>const { useCart } = props; useCart()</script>`],
  ]);
  cases("app/middleware/a.ts", files, [
    ["export default () => useCart()", "app/composables/cart.ts"],
  ]);
  cases("app/pages/b.vue", empty("app/components/Cart.vue"), [["<template><Cart /></template>"]]);
});

test.each(["(a+)+$", "(a|a)*b", ".*.*.*.*x", String.raw`(a)\1`, "("])("%s is not run", (source) => {
  expect(boundedRegExp(source)).toBeUndefined();
});

test.each<Record<string, string[]>>([
  {
    "src/a.ts": [`import.meta.glob("./pages/**/*.ts")`, `import "@/pages/b"; import "./P"`],
    "src/pages/b.ts": [""],
    "src/pages/deep/c.ts": [""],
    "src/P.ts": [""],
    "src/P.ios.ts": [""],
    "vite.config.ts": [`a = { alias: { "@": "./src" } }`, `a = { alias: { "@": "./no" } }`, ""],
    "deno.json": [`{"imports": {"@/": "./src/"}}`, `{"imports": {"@/": "./no/"}}`],
    "nuxt.config.ts": [""],
    "app.vue": ["<script>useA()</script><template><ShopCart /></template>"],
    "components/shop/Cart.vue": [""],
    "composables/a.ts": ["export const useA = 1", ""],
  },
  {
    "blog/views.py": [`render(request, "a.html")`],
    "blog/templates/a.html": ["", `{% extends "b.html" %}`],
    "shop/templates/b.html": [""],
    "pages/a.html": [`{% extends "a.html" %}`, ""],
    "settings.py": [`T = [{"DIRS": ["pages"]}]`, ""],
    "main.go": [`package a\n//go:embed ui\nvar f embed.FS\nvar _ = t.ExecuteTemplate(w, "a", 1)`],
    "ui/a.tmpl": [`{{define "a"}}{{end}}`, `{{template "a"}}`],
    "ui/x/b.tmpl": [`{{define "a"}}{{end}}`, ""],
    "app/controllers/a_controller.rb": [
      "class AController < B\ndef show\nrender partial: 'x'\nend\nend",
    ],
    "app/views/a/index.erb": [""],
    "app/views/a/_x.erb": [""],
    "app/views/application/_x.erb": [""],
    "config/routes.rb": ["resources :a", ""],
  },
])("incremental equals clean (%#)", async (versions) => {
  await expectIncrementalEqualsClean(versions, { numRuns: 8 });
});
