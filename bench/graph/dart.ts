import { spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { type Oracle, pair, type Subject } from "./oracle.js";

interface Navigation {
  readonly files: readonly string[];
  readonly targets: readonly { readonly fileIndex: number }[];
  readonly regions: readonly { readonly offset: number; readonly targets: readonly number[] }[];
}

/** A copy has no analysis options, so the analyzer loads none of the repository's plugins. */
function copySources({ folder, index }: Subject, copy: string): string[] {
  const sources = index.files.filter(({ language }) => language === "dart").map(({ path }) => path);
  for (const path of sources) cpSync(join(folder, path), join(copy, path));
  const packages = new Map<string, object>();
  for (const { path } of index.files.filter((file) => /(?:^|\/)pubspec\.yaml$/.test(file.path))) {
    const name = /^name: *(\w+)/m.exec(readFileSync(join(folder, path), "utf8"))?.[1];
    const rootUri = pathToFileURL(join(copy, dirname(path))).href;
    if (name) packages.set(name, { name, rootUri, packageUri: "lib/" });
  }
  mkdirSync(join(copy, ".dart_tool"));
  const config = { configVersion: 2, packages: [...packages.values()] };
  writeFileSync(join(copy, ".dart_tool/package_config.json"), JSON.stringify(config));
  return sources;
}

/** Needs `dart` on the PATH. */
export const DART_ORACLE: Oracle = {
  language: "dart",
  tool: "Dart's analyzer",
  floor: { precision: 97, recall: 95 },
  async compare(subject) {
    const copy = mkdtempSync(join(tmpdir(), "madebook-dart-"));
    const sources = new Set(copySources(subject, copy));
    const server = spawn("dart", [
      "--suppress-analytics",
      "language-server",
      "--protocol=analyzer",
    ]);
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    async function ask(method: string, params: object): Promise<Navigation | undefined> {
      server.stdin.write(`${JSON.stringify({ id: "1", method, params })}\n`);
      for (;;) {
        const line = await lines.next();
        if (line.done) throw new Error("The analyzer ended.");
        const message = JSON.parse(line.value) as { id?: string; result?: Navigation };
        if (message.id) return message.result;
      }
    }

    const expected = new Set<string>();
    try {
      await ask("analysis.setAnalysisRoots", { included: [copy], excluded: [] });
      for (const from of sources) {
        const file = join(copy, from);
        const text = readFileSync(file, "utf8");
        const found = await ask("analysis.getNavigation", { file, offset: 0, length: text.length });
        for (const { offset, targets } of found?.regions ?? []) {
          const to = relative(copy, found!.files[found!.targets[targets[0]!]!.fileIndex]!);
          const isUri = text[offset] === "'" || text[offset] === '"';
          if (isUri && to !== from && sources.has(to)) expected.add(pair(from, to));
        }
      }
    } finally {
      server.kill();
      rmSync(copy, { recursive: true, force: true });
    }
    const edges = subject.edges.filter(({ from }) => sources.has(from));
    return { expected, actual: new Set(edges.map(({ from, to }) => pair(from, to))) };
  },
};
