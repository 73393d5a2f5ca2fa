import { findingsAnswer, stillShownAnswer } from "../../workspace/brain/computations.js";
import {
  briefAnswer,
  promptAnswer,
  selectionAnswer,
} from "../../workspace/briefing/computations.js";
import type { Computation } from "../../workspace/repositories/computation.js";
import {
  graphAnswer,
  impactAnswer,
  linksAnswer,
  refsAnswer,
  surfaceAnswer,
} from "../../workspace/repositories/graph-answers.js";

/** All that a thread can be asked for. */
export const COMPUTATIONS: Readonly<Record<string, Computation<never, unknown>>> = {
  selectionAnswer,
  briefAnswer,
  promptAnswer,
  graphAnswer,
  linksAnswer,
  impactAnswer,
  refsAnswer,
  surfaceAnswer,
  findingsAnswer,
  stillShownAnswer,
};
