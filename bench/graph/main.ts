// Compares the module graph with an independent tool's. docs/graph.md says how to prepare a checkout.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { DART_ORACLE } from "./dart.js";
import { ELIXIR_ORACLE } from "./elixir.js";
import { GO_ORACLE } from "./go.js";
import { JAVA_ORACLE } from "./java.js";
import { LUA_ORACLE } from "./lua.js";
import type { Oracle, Subject } from "./oracle.js";
import { printOwnImports } from "./own-imports.js";
import { PYTHON_ORACLE } from "./python.js";
import { RUST_ORACLE } from "./rust.js";
import { printSample } from "./sample.js";
import { LESS_ORACLE, SASS_ORACLE } from "./styles.js";
import { withSubject } from "./subject.js";
import { TYPESCRIPT_ORACLE } from "./typescript.js";

const ORACLES = [
  TYPESCRIPT_ORACLE,
  PYTHON_ORACLE,
  GO_ORACLE,
  JAVA_ORACLE,
  RUST_ORACLE,
  DART_ORACLE,
  ELIXIR_ORACLE,
  LUA_ORACLE,
  SASS_ORACLE,
  LESS_ORACLE,
];

const USAGE = `Usage: npm run bench:graph -- <language> <checkout>… [--show N]
       npm run bench:graph -- <language>[,<language>…] <checkout>… --sample N

  --show N     print up to N disagreements of each kind (10 unless told)
  --sample N   print N edges and N unresolved imports to check, and ask no oracle

Languages with an oracle: ${ORACLES.map(({ language }) => language).join(", ")}`;

/** Prints the figures and says whether they keep to the oracle's floor. */
async function judge(oracle: Oracle, subject: Subject, shown: number): Promise<boolean> {
  const { expected, actual, notes = [] } = await oracle.compare(subject);
  const extra = [...actual].filter((item) => !expected.has(item));
  const missing = [...expected].filter((item) => !actual.has(item));
  const agreed = actual.size - extra.length;
  const precision = (100 * agreed) / actual.size;
  const recall = (100 * agreed) / expected.size;
  const holds = precision >= (oracle.floor.precision ?? 0) && recall >= (oracle.floor.recall ?? 0);

  console.log(
    `${basename(subject.folder)} at ${subject.index.commit?.slice(0, 7)}, against ${oracle.tool}`,
  );
  console.log(
    `  precision ${precision.toFixed(2)}% of ${actual.size}, recall ${recall.toFixed(2)}% of ${expected.size}`,
  );
  if (!holds) console.log(`  below the floor of ${JSON.stringify(oracle.floor)}`);
  for (const note of notes) console.log(`  ${note}`);
  for (const item of extra.slice(0, shown)) console.log(`  extra    ${item}`);
  for (const item of missing.slice(0, shown)) console.log(`  missing  ${item}`);
  return holds;
}

const { values, positionals } = parseArgs({
  options: { show: { type: "string", default: "10" }, sample: { type: "string" } },
  allowPositionals: true,
});
const [language = "", ...checkouts] = positionals;
const oracle = ORACLES.find((candidate) => candidate.language === language);

if (checkouts.length === 0 || (oracle === undefined && values.sample === undefined)) {
  console.error(USAGE);
  process.exit(2);
}
for (const checkout of checkouts) {
  await withSubject(checkout, async (subject) => {
    if (values.sample !== undefined)
      printSample(subject, language.split(","), Number(values.sample));
    else if (!(await judge(oracle!, subject, Number(values.show)))) process.exitCode = 1;
    printOwnImports(subject, language, Number(values.show));
  });
}
