import type { Code, TextReader } from "../../engine/section/pipeline.js";
import type { NamedRepository } from "../../engine/selection/selection.js";

/**
 * Work on indexes that takes processor time, and changes nothing. A server runs it in another
 * thread, so it is listed in `server/threads/computations.ts`, and its input and its answer are
 * plain data: no function, no class, and nothing that holds an index.
 */
export type Computation<Input, Answer> = (
  code: Code,
  input: Input,
  readTexts: TextReader,
) => Answer | Promise<Answer>;

export type Compute = <Input, Answer, Repository extends NamedRepository>(
  computation: Computation<Input, Answer>,
  code: Code<Repository>,
  input: Input,
  readTexts?: TextReader<Repository>,
) => Promise<Answer>;

export const NO_TEXTS: TextReader = () => Promise.resolve(new Map());

/** A program that answers one caller gains nothing from a thread. */
export const computeHere: Compute = async (computation, code, input, readTexts = NO_TEXTS) =>
  computation(code, input, readTexts as TextReader);
