import { execFileSync, spawnSync } from "node:child_process";
import { relative, resolve } from "node:path";
import type { FileId } from "../../src/model/files.js";
import type { RepositoryIndex } from "../../src/model/repository-index.js";
import { type Oracle, pair } from "./oracle.js";

interface CargoPackage {
  readonly features: Record<string, unknown>;
  readonly targets: readonly { readonly src_path: string; readonly edition: string }[];
}

function packagesOf(checkout: string): readonly CargoPackage[] {
  const options = ["metadata", "--no-deps", "--offline", "--format-version=1"];
  const metadata = execFileSync("cargo", options, {
    cwd: checkout,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return (JSON.parse(metadata) as { packages: CargoPackage[] }).packages;
}

/** rustc writes dep-info once macros are expanded, so a missing dependency does not stop it. */
function filesCompiled(checkout: string, root: string, options: readonly string[]): string[] {
  const { stdout } = spawnSync("rustc", [root, "--test", "--emit=dep-info=-", ...options], {
    cwd: checkout,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
  return [...stdout.matchAll(/^(.+\.rs):$/gm)].map(([, path]) =>
    relative(checkout, resolve(checkout, path!)),
  );
}

/** The files that a root reaches by the edges of `mod` and `include!` alone. */
function modulesBelow(index: RepositoryIndex, root: FileId): string[] {
  const reached = new Set([root]);
  for (const file of reached) {
    for (const { form, specifier, kind } of index.linkage(file).imports) {
      if (form === undefined) continue;
      const endings =
        form === "mod"
          ? [`/${specifier}.rs`, `/${specifier}/mod.rs`]
          : [`/${specifier.replace(/^(?:\.\.?\/)+/, "")}`];
      for (const link of index.linksFrom(file)) {
        const path = `/${index.files[link.file]!.path}`;
        const isSameEdge = link.reach === "direct" && link.kind === kind;
        if (isSameEdge && endings.some((ending) => path.endsWith(ending))) reached.add(link.file);
      }
    }
  }
  return [...reached].map((file) => index.files[file]!.path);
}

export const RUST_ORACLE: Oracle = {
  language: "rust",
  tool: "rustc's dep-info, for each of Cargo's targets with all features",
  floor: { recall: 99 },
  compare({ folder: checkout, index }) {
    const expected = new Set<string>();
    const actual = new Set<string>();
    for (const { features, targets } of packagesOf(checkout)) {
      const enabled = Object.keys(features).map((feature) => `--cfg=feature="${feature}"`);
      for (const target of targets) {
        const root = relative(checkout, target.src_path);
        const add = (side: Set<string>, files: readonly string[]): void => {
          for (const file of files) if (file !== root) side.add(pair(root, file));
        };
        add(expected, filesCompiled(checkout, root, [`--edition=${target.edition}`, ...enabled]));
        add(actual, modulesBelow(index, index.fileAt(root)!));
      }
    }
    return {
      expected,
      actual,
      notes: ["extra files include those of other platforms and configurations"],
    };
  },
};
