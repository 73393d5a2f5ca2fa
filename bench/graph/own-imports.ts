// Finds the imports of a repository's own code by patterns alone, and looks for an edge for each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { nameOf } from "../../src/model/paths.js";
import type { Subject } from "./oracle.js";

type Texts = ReadonlyMap<string, string>;

interface Row {
  /** Its first group is what is imported. */
  readonly pattern: RegExp;
  /** The files that it can mean. With none, it is not the repository's own. */
  homes(imported: string, texts: Texts): string[];
}

function filesWhere(texts: Texts, test: (text: string, path: string) => boolean): string[] {
  return [...texts].flatMap(([path, text]) => (test(text, path) ? path : []));
}

const JVM: Row = {
  pattern: /^import (?:_root_\.)?((?:\w+\.)+\{?[a-zA-Z]\w*).*/gm,
  homes(imported, texts) {
    const [, module, name] = /^((?:[a-z]\w*\.)+)(\w+)/.exec(imported.replace("{", "")) ?? [];
    const declaration = new RegExp(
      `\\b(?:class|interface|object|trait|enum|fun|def|va[lr]|type|typealias) (?:[^\\n(=]*[.>] ?)?${name}\\b`,
    );
    const packageOf = (text: string): string =>
      [...text.matchAll(/^package (?!object )([\w.]+)/gm)].map(([, part]) => `${part}.`).join("");
    return filesWhere(texts, (text) => declaration.test(text) && packageOf(text) === module);
  },
};

const ROWS: Readonly<Record<string, Row>> = {
  kotlin: JVM,
  scala: JVM,
  swift: {
    pattern: /^(?:@\w+ )*(?:\w+ )?import (\w+)$/gm,
    homes: (module, texts) => filesWhere(texts, (_, path) => path.includes(`Sources/${module}/`)),
  },
  elixir: {
    pattern: /^ {2}(?:alias|import|require|use) ([A-Z][\w.]*\w)(?:,|$)/gm,
    homes: (module, texts) => filesWhere(texts, (text) => text.includes(`defmodule ${module} do`)),
  },
  shell: {
    pattern: /^[ \t]*(?:source|\.|load) +[^#\n]*?([\w.-]+)["']?[ \t]*$/gm,
    homes: (name, texts) =>
      filesWhere(texts, (_, path) => [name, `${name}.bash`].includes(nameOf(path))),
  },
};

export function printOwnImports(
  { folder, index, edges }: Subject,
  language: string,
  shown: number,
): void {
  const row = ROWS[language];
  if (row === undefined) return;
  const files = index.files.filter(
    (file) => ROWS[file.language] === row || file.language === "java",
  );
  const texts = new Map(files.map(({ path }) => [path, readFileSync(join(folder, path), "utf8")]));
  const linked = new Set(edges.map(({ from, to }) => `${from}\n${to}`));
  const known = new Map<string, string[]>();
  const missed: string[] = [];
  let count = 0;
  for (const { path } of files.filter((file) => file.language === language))
    for (const [line, imported] of texts.get(path)!.matchAll(row.pattern)) {
      const homes = known.get(imported!) ?? row.homes(imported!, texts);
      known.set(imported!, homes);
      if (homes.length === 0 || homes.includes(path)) continue;
      count++;
      if (!homes.some((home) => linked.has(`${path}\n${home}`)))
        missed.push(`${path}: ${line.trim()}`);
    }
  console.log(`  own imports with an edge: ${count - missed.length} of ${count}`);
  for (const line of missed.slice(0, shown)) console.log(`  no edge  ${line}`);
}
