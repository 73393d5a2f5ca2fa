// Cuts findings into reports that keep to the caps.
import { clipped } from "../../model/wording.js";
import type { ReportInput } from "../../protocol/sessions/inputs.js";
import type { Finding, Findings } from "./findings.js";

const FILES = 2_000;
const CAPS = { symbols: 500, dependencies: 200, imports: 2_000, names: 2_000, secrets: 2_000 };
const LONGEST_GAP = 3_000;
/** Only neighbours read of symbols whose contract stands, and they are shown a few. */
const MOST_PLAIN_SYMBOLS = 200;

/** A report replaces what was known of its files, so what has no room follows without them. */
export function reportsOf(
  findings: readonly Finding[],
  { compared, gap }: Omit<Findings, "byPath">,
): ReportInput[] {
  return runsOf(findings, FILES).flatMap((batch) => {
    const all = batch.flatMap((each) => each.symbols);
    const plain = all.filter((each) => !each.contract_changed).slice(0, MOST_PLAIN_SYMBOLS);
    const symbols = runsOf(
      [...all.filter((each) => each.contract_changed), ...plain],
      CAPS.symbols,
    );
    const runs = <Name extends keyof typeof CAPS>(name: Name): Finding[Name][number][][] =>
      runsOf(
        batch.flatMap((each): Finding[Name][number][] => each[name]),
        CAPS[name],
      );
    const [dependencies, imports, names, secrets] = [
      runs("dependencies"),
      runs("imports"),
      runs("names"),
      runs("secrets"),
    ];
    const length = Math.max(
      1,
      ...[symbols, dependencies, imports, names, secrets].map((each) => each.length),
    );
    return Array.from({ length }, (_, part): ReportInput => {
      const files = part === 0 ? batch : [];
      return {
        files: files.map(({ file }) => file),
        symbols: symbols[part],
        dependencies_added: dependencies[part],
        checkout: {
          contents: files.map(({ file, id }) => [file.path, id]),
          imports: imports[part] ?? [],
          names: names[part] ?? [],
          secrets: secrets[part] ?? [],
          compared,
          gap: gap && clipped(gap, LONGEST_GAP),
        },
      };
    });
  });
}

function runsOf<Item>(items: readonly Item[], size: number): Item[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, run) => items.slice(run * size, (run + 1) * size));
}
