import type { Dependency } from "../../model/manifest-digest.js";
import { nameOf } from "../../model/paths.js";
import type { ManifestFormat } from "./format.js";
import { codeOf } from "./gradle.js";
import { compact, namedValues } from "./values.js";

interface SwiftConfig {
  /** Each with the folders in which its sources may lie. */
  readonly targets: readonly { readonly name: string; readonly folders: readonly string[] }[];
}

const CALL = /\.(package|target|executableTarget|testTarget|macro|plugin) ?\(/g;
const LONGEST_CALL = 20_000;

/** The arguments of each call that lies in no other, without what is in their lists. */
function callsIn(code: string): { callee: string; text: string }[] {
  const calls = [];
  let end = 0;
  for (const { 0: opener, 1: callee, index } of code.matchAll(CALL)) {
    if (index < end) continue;
    let text = "";
    end = index + opener.length;
    for (
      let depth = 1, lists = 0;
      depth > 0 && end < Math.min(code.length, index + LONGEST_CALL);
      end++
    ) {
      const character = code[end]!;
      depth += Number(character === "(") - Number(character === ")");
      lists += Number(character === "[") - Number(character === "]");
      if (lists === 0) text += character;
    }
    calls.push({ callee: callee!, text });
  }
  return calls;
}

function labelled(text: string, label: string): string | undefined {
  return new RegExp(String.raw`\b${label} ?:\s{0,9}"([^"\n]*)"`).exec(text)?.[1];
}

function dependencyOf(text: string): Dependency[] {
  const path = labelled(text, "path");
  const source = path ?? labelled(text, "url") ?? labelled(text, "id");
  if (source === undefined) return [];
  // SwiftPM knows a package by the last part of its address.
  const name = nameOf(source.replace(/(?:\.git)?\/?$/, ""));
  const version = /"(\d+\.\d[^"\n]*)"/.exec(text)?.[1] ?? labelled(text, "(?:branch|revision)");
  return [compact({ name, version, scope: "runtime", local: path !== undefined || undefined })];
}

export const SWIFT_PACKAGE: ManifestFormat<SwiftConfig> = {
  id: "swift-package",
  matches: (path) => /^Package(?:@swift-[\d.]+)?\.swift$/.test(nameOf(path)),
  parse(text) {
    const code = codeOf(text);
    if (!/\bPackageDescription\b/.test(code)) return undefined;
    const calls = callsIn(code);
    const targets = calls.flatMap(({ callee, text }) => {
      const [name, path] = [labelled(text, "name"), labelled(text, "path")];
      if (callee === "package" || name === undefined) return [];
      const parents =
        callee === "plugin"
          ? ["Plugins"]
          : [callee === "testTarget" ? "Tests" : "Sources", "Source", "src"];
      return {
        name,
        folders: path === undefined ? parents.map((parent) => `${parent}/${name}`) : [path],
      };
    });
    return {
      digest: compact({
        name: labelled(code.slice(code.search(/\bPackage ?\(/)), "name"),
        dependencies: calls.flatMap(({ callee, text }) =>
          callee === "package" ? dependencyOf(text) : [],
        ),
        members: [...new Set(targets.map(({ folders }) => folders[0]!))],
        settings: namedValues([["swift", /swift-tools-version: ?([\d.]+)/i.exec(text)?.[1]]]),
      }),
      config: { targets },
    };
  },
};
