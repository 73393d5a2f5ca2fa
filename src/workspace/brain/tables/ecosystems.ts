import type { LanguageId } from "../../../model/languages.js";

interface EcosystemRow {
  /** Ids of manifest formats. */
  readonly formats: readonly string[];
  readonly languages: readonly LanguageId[];
}

export type Ecosystem =
  | "npm"
  | "python"
  | "go"
  | "cargo"
  | "jvm"
  | "swift"
  | "pub"
  | "dotnet"
  | "ruby"
  | "php"
  | "mix"
  | "luarocks"
  | "cmake";

export const ECOSYSTEMS: Record<Ecosystem, EcosystemRow> = {
  npm: {
    formats: ["package.json"],
    languages: ["typescript", "tsx", "javascript", "vue", "svelte", "astro"],
  },
  python: {
    formats: ["pyproject", "pipfile", "requirements", "setup.cfg", "setup.py"],
    languages: ["python"],
  },
  go: { formats: ["go-mod"], languages: ["go"] },
  cargo: { formats: ["cargo"], languages: ["rust"] },
  jvm: {
    formats: ["maven", "gradle", "gradle-catalog", "sbt"],
    languages: ["java", "kotlin", "scala", "groovy"],
  },
  swift: { formats: ["swift-package"], languages: ["swift"] },
  pub: { formats: ["pubspec"], languages: ["dart"] },
  dotnet: { formats: ["msbuild"], languages: ["csharp", "fsharp"] },
  ruby: { formats: ["gemfile", "gemspec"], languages: ["ruby"] },
  php: { formats: ["composer"], languages: ["php"] },
  mix: { formats: ["mix"], languages: ["elixir"] },
  luarocks: { formats: ["rockspec"], languages: ["lua"] },
  cmake: { formats: ["cmake"], languages: ["c", "cpp", "cuda"] },
};

const ECOSYSTEM_BY_FORMAT = new Map(
  Object.entries(ECOSYSTEMS).flatMap(([id, { formats }]) =>
    formats.map((format) => [format, id as Ecosystem]),
  ),
);

export function ecosystemOf({ format }: { readonly format: string }): Ecosystem | undefined {
  return ECOSYSTEM_BY_FORMAT.get(format);
}
