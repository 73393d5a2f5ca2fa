import { extensionOf, nameOf } from "./paths.js";

type LanguageCategory = "code" | "markup" | "prose" | "config" | "data";

interface LanguageRow {
  readonly label: string;
  readonly category: LanguageCategory;
  /** Extensions, whole file names and, after `#!`, interpreters. All are in lower case. */
  readonly files: readonly string[];
  /**
   * Where names do not pass through a file by a statement of their own. `implicit`: whatever a
   * module imports can be taken from it. `spelled-out`: a user links to each name's own file.
   */
  readonly reExports?: "implicit" | "spelled-out";
}

function row(
  label: string,
  category: LanguageCategory,
  files: string,
  traits: Pick<LanguageRow, "reExports"> = {},
): LanguageRow {
  return { label, category, files: files.split(/\s+/).filter(Boolean), ...traits };
}

export const LANGUAGES = {
  typescript: row(
    "TypeScript",
    "code",
    ".ts .mts .cts #!deno #!bun #!tsx #!ts-node #!ts-node-esm #!ts-node-script",
  ),
  tsx: row("TypeScript", "code", ".tsx"),
  javascript: row(
    "JavaScript",
    "code",
    ".js .mjs .cjs .jsx .es6 .jsm .jake jakefile #!node #!nodejs #!zx #!qjs #!gjs",
  ),
  vue: row("Vue", "code", ".vue"),
  svelte: row("Svelte", "code", ".svelte"),
  astro: row("Astro", "code", ".astro"),
  python: row(
    "Python",
    "code",
    ".py .pyi .pyw .py3 .wsgi .tac sconstruct sconscript wscript #!python #!pypy #!uv #!pipx",
    { reExports: "implicit" },
  ),
  cython: row("Cython", "code", ".pyx .pxd .pxi"),
  go: row("Go", "code", ".go"),
  rust: row("Rust", "code", ".rs #!rust-script", { reExports: "spelled-out" }),
  java: row("Java", "code", ".java #!java #!jbang"),
  csharp: row("C#", "code", ".cs .csx .cake #!dotnet #!dotnet-script"),
  c: row("C", "code", ".c .h"),
  cpp: row(
    "C++",
    "code",
    ".cc .cpp .cxx .c++ .cppm .ixx .hh .hpp .hxx .h++ .ipp .inl .tpp .tcc .txx .ino",
  ),
  ruby: row(
    "Ruby",
    "code",
    `.rb .rake .gemspec .ru .rbw .thor .jbuilder .builder .rabl .podspec .irbrc .pryrc .simplecov
    gemfile rakefile appraisals berksfile brewfile capfile dangerfile fastfile guardfile podfile
    puppetfile steepfile thorfile vagrantfile #!ruby #!jruby #!rake`,
  ),
  php: row("PHP", "code", ".php .phtml .php3 .php4 .php5 .ctp #!php"),
  kotlin: row("Kotlin", "code", ".kt .kts #!kotlin"),
  scala: row("Scala", "code", ".scala .sbt .sc #!scala #!scala-cli"),
  groovy: row("Groovy", "code", ".groovy .gvy .gradle jenkinsfile #!groovy"),
  swift: row("Swift", "code", ".swift #!swift"),
  "objective-c": row("Objective-C", "code", ".m .mm"),
  dart: row("Dart", "code", ".dart #!dart"),
  elixir: row("Elixir", "code", ".ex .exs #!elixir"),
  erlang: row("Erlang", "code", ".erl .hrl .escript #!escript"),
  haskell: row("Haskell", "code", ".hs .hsc #!runghc #!runhaskell"),
  ocaml: row("OCaml", "code", ".ml .mli #!ocaml"),
  fsharp: row("F#", "code", ".fs .fsi .fsx"),
  clojure: row("Clojure", "code", ".clj .cljs .cljc #!bb"),
  lua: row("Lua", "code", ".lua .rockspec .nse .luacheckrc #!lua #!luajit #!resty"),
  perl: row("Perl", "code", ".pl .pm .psgi #!perl"),
  r: row("R", "code", ".r #!rscript"),
  julia: row("Julia", "code", ".jl #!julia"),
  zig: row("Zig", "code", ".zig"),
  fortran: row("Fortran", "code", ".f .f90"),
  solidity: row("Solidity", "code", ".sol"),
  cuda: row("CUDA", "code", ".cu .cuh"),
  shader: row("Shader", "code", ".glsl .vert .frag .wgsl .hlsl"),
  assembly: row("Assembly", "code", ".s .asm"),
  grammar: row("Grammar", "code", ".y .l .g4 .jj .pegjs .lalrpop"),
  tcl: row("Tcl", "code", ".tcl #!tclsh #!wish #!expect"),
  sql: row("SQL", "code", ".sql"),
  graphql: row("GraphQL", "code", ".graphql .gql"),
  protobuf: row("Protocol Buffers", "code", ".proto"),
  prisma: row("Prisma", "code", ".prisma"),
  shell: row(
    "Shell",
    "code",
    `.sh .bash .zsh .ksh .bats .command .zsh-theme .bashrc .bash_profile .bash_aliases .bash_logout
    .profile .kshrc .zshrc .zshenv .zprofile .zlogin .zlogout pkgbuild apkbuild
    #!sh #!bash #!zsh #!ash #!dash #!ksh #!mksh #!bats`,
  ),
  fish: row("fish", "code", ".fish #!fish"),
  powershell: row("PowerShell", "code", ".ps1 .psm1 #!pwsh"),
  batch: row("Batch", "code", ".bat .cmd"),
  css: row("CSS", "markup", ".css .pcss .postcss"),
  scss: row("SCSS", "markup", ".scss"),
  sass: row("Sass", "markup", ".sass"),
  less: row("Less", "markup", ".less"),
  stylus: row("Stylus", "markup", ".styl"),
  html: row("HTML", "markup", ".html .htm"),
  template: row(
    "Template",
    "markup",
    `.ejs .hbs .njk .liquid .jinja .jinja2 .j2 .djhtml .erb .haml .slim .twig .tmpl .tpl .gohtml
    .gotmpl .eex .heex .leex .pug .cshtml .razor`,
  ),
  markdown: row("Markdown", "prose", ".md .mdx .markdown"),
  restructuredtext: row("reStructuredText", "prose", ".rst"),
  asciidoc: row("AsciiDoc", "prose", ".adoc"),
  json: row("JSON", "config", ".json .jsonc .json5"),
  yaml: row("YAML", "config", ".yml .yaml"),
  toml: row("TOML", "config", ".toml"),
  ini: row("INI", "config", ".ini .cfg .conf .cnf .config .editorconfig"),
  properties: row("Properties", "config", ".properties"),
  xml: row("XML", "config", ".xml .csproj .fsproj .props .targets .plist .xsd"),
  hcl: row("HCL", "config", ".tf .hcl"),
  dockerfile: row("Dockerfile", "config", ".dockerfile dockerfile containerfile"),
  makefile: row(
    "Makefile",
    "config",
    ".mk .mak makefile gnumakefile bsdmakefile makefile.am makefile.in kbuild #!make",
  ),
  cmake: row("CMake", "config", ".cmake cmakelists.txt"),
  notebook: row("Notebook", "data", ".ipynb"),
  table: row("Table", "data", ".csv .tsv .jsonl .ndjson"),
  svg: row("SVG", "data", ".svg"),
  translation: row("Translation", "data", ".po .pot"),
  text: row("Text", "prose", ""),
} satisfies Record<string, LanguageRow>;

export type LanguageId = keyof typeof LANGUAGES;

/** Files of one family can use each other. `read` are those that have a folder in `languages`. */
const FAMILIES: readonly { read: readonly LanguageId[]; unread?: readonly LanguageId[] }[] = [
  {
    read: ["javascript", "typescript", "tsx", "vue", "svelte", "astro"],
    unread: ["html", "template"],
  },
  { read: ["python"], unread: ["cython", "notebook"] },
  { read: ["java", "kotlin", "scala"], unread: ["groovy", "clojure"] },
  { read: ["dart"] },
  { read: ["csharp"], unread: ["fsharp"] },
  { read: ["c", "cpp", "swift"], unread: ["objective-c", "cuda", "zig", "assembly", "grammar"] },
  { read: ["go"] },
  { read: ["rust"] },
  { read: ["ruby"] },
  { read: ["php"] },
  { read: ["elixir"], unread: ["erlang"] },
  { read: ["lua"] },
  { read: ["shell"], unread: ["fish"] },
  { read: ["css", "scss", "sass", "less"], unread: ["stylus"] },
];

const READ = new Set(FAMILIES.flatMap(({ read }) => read));
const FAMILY_BY_LANGUAGE = new Map(
  FAMILIES.flatMap(({ read, unread = [] }) => [...read, ...unread].map((id) => [id, read[0]!])),
);

export function importsAreRead(language: LanguageId): boolean {
  return READ.has(language);
}

/** A family goes by the name of its first language. */
export function familyOf(language: LanguageId): LanguageId {
  return FAMILY_BY_LANGUAGE.get(language) ?? language;
}

const LANGUAGE_BY_FILE = new Map(
  Object.entries(LANGUAGES).flatMap(([id, { files }]) =>
    files.map((file) => [file, id as LanguageId] as const),
  ),
);

/** By its name alone. An indexed file's `language` also heeds its first line. */
export function languageOf(path: string): LanguageId {
  const name = nameOf(path).toLowerCase();
  return (
    LANGUAGE_BY_FILE.get(name) ??
    LANGUAGE_BY_FILE.get(extensionOf(name)) ??
    (name.startsWith("dockerfile.") ? "dockerfile" : "text")
  );
}

const SHEBANG = /^#!(?!\[)(.{1,255})/;
const VERSION = /[-\d.]*(?:exe)?$/;

/**
 * The language that a file of no telling name states at its start. In a shebang the first known
 * program counts, which passes over `env -S`, its settings and launchers such as `npx`.
 */
export function languageStatedBy(start: string): LanguageId | undefined {
  if (/^<\?php\s/.test(start)) return "php";
  const words =
    SHEBANG.exec(start)?.[1]!
      .toLowerCase()
      .split(/[\s"']+/) ?? [];
  return words
    .filter((word) => !word.includes("="))
    .map((word) =>
      LANGUAGE_BY_FILE.get(`#!${nameOf(word).replace(/^-s/, "").replace(VERSION, "")}`),
    )
    .find(Boolean);
}
