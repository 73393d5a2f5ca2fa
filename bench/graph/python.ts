import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Oracle, pair } from "./oracle.js";

interface GrimpGraph {
  readonly files: readonly string[];
  readonly edges: readonly (readonly [from: string, to: string])[];
}

const SCRIPT = fileURLToPath(new URL("grimp_graph.py", import.meta.url));

/** Needs `python3` with grimp on the PATH. */
export const PYTHON_ORACLE: Oracle = {
  language: "python",
  tool: "grimp",
  floor: { precision: 99, recall: 99 },
  compare({ folder, edges }) {
    const output = execFileSync("python3", ["-B", SCRIPT, folder], { maxBuffer: Infinity });
    const graph = JSON.parse(output.toString()) as GrimpGraph;
    const seen = new Set(graph.files);
    const judged = edges.filter(({ from, to }) => seen.has(from) && seen.has(to));
    // grimp reads import statements alone.
    const written = judged.filter(({ kind }) => kind !== "dynamic");
    return {
      expected: new Set(
        graph.edges.filter(([from, to]) => from !== to).map(([from, to]) => pair(from, to)),
      ),
      actual: new Set(written.map(({ from, to }) => pair(from, to))),
      notes: [`${seen.size} modules; ${judged.length - written.length} dynamic edges not judged`],
    };
  },
};
