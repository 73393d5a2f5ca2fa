import type { RepositoryIndex } from "../../model/repository-index.js";
import { detectCommitStyle } from "./detectors/commit-style.js";
import { detectCompanions } from "./detectors/companions.js";
import { detectContainers } from "./detectors/containers.js";
import { detectCycles } from "./detectors/cycles.js";
import { detectDecisionRecords } from "./detectors/decision-records.js";
import { detectDependencies } from "./detectors/dependencies.js";
import { detectEntryPoints } from "./detectors/entry-points.js";
import { detectGeneratedFiles } from "./detectors/generated.js";
import { detectGuidance } from "./detectors/guidance.js";
import { detectLanguages } from "./detectors/languages.js";
import { detectPackageManagers } from "./detectors/package-managers.js";
import { detectPackages } from "./detectors/packages.js";
import { detectProcedures } from "./detectors/procedures.js";
import { detectProduct } from "./detectors/product.js";
import { detectSigns } from "./detectors/signs.js";
import { detectTests } from "./detectors/tests.js";
import { folded } from "./fold.js";
import { type Proposal, storable } from "./proposal.js";
import { Survey, type Detector, type ReadTexts } from "./survey.js";

/** Of two proposals with one key or one text, the earlier detector's stands. */
const DETECTORS: readonly Detector[] = [
  detectProduct,
  detectProcedures,
  detectGeneratedFiles,
  detectCompanions,
  detectGuidance,
  detectDecisionRecords,
  detectLanguages,
  detectPackageManagers,
  detectDependencies,
  detectSigns,
  detectContainers,
  detectTests,
  detectCommitStyle,
  detectPackages,
  detectEntryPoints,
  detectCycles,
];

/** What a repository shows about itself, the most useful first. It uses no model. */
export async function proposeBrain(
  index: RepositoryIndex,
  readTexts: ReadTexts,
): Promise<Proposal[]> {
  return folded(await findingsOf(new Survey(index, readTexts)));
}

/** With each item of the stack by itself. */
export async function findingsOf(survey: Survey): Promise<Proposal[]> {
  const proposals = new Map<string, Proposal>();
  const texts = new Set<string>();
  const findings = await Promise.all(DETECTORS.map((detect) => detect(survey)));
  for (const found of findings.flat().map(storable)) {
    if (found.evidence.length === 0 || proposals.has(found.key) || texts.has(found.text)) continue;
    proposals.set(found.key, found);
    texts.add(found.text);
  }
  return [...proposals.values()];
}
