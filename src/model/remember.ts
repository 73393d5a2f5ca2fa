import type { FileId } from "./files.js";

export const OWN_RESULTS = Symbol("own results");

/**
 * A subject that lives for one request holds its results itself. In a WeakMap they would outlast
 * V8's quick collections, and call for full ones.
 */
export interface ShortLived {
  readonly [OWN_RESULTS]: Map<unknown, unknown>;
}

/** Computes once for each subject, and keeps the result for as long as the subject lives. */
export function remembered<Subject extends object, Result>(
  compute: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    const own = (subject as Partial<ShortLived>)[OWN_RESULTS];
    let result = (own ? own.get(compute) : results.get(subject)) as Result | undefined;
    if (result !== undefined) return result;
    result = compute(subject);
    if (own) own.set(compute, result);
    else results.set(subject, result);
    return result;
  };
}

/** Computes once for each key, and keeps the results for as long as the function lives. */
export function once<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key)!;
  };
}

/** Computes once for each file of a subject. Past `most` files, the earliest is forgotten. */
export function rememberedByFile<Subject extends object, Result>(
  compute: (subject: Subject, file: FileId) => Result,
  most = Infinity,
): (subject: Subject, file: FileId) => Result {
  const resultsOf = remembered<Subject, Map<FileId, Result>>(() => new Map());
  return (subject, file) => {
    const results = resultsOf(subject);
    let result = results.get(file);
    if (result !== undefined) return result;
    if (results.size >= most) results.delete(results.keys().next().value!);
    results.set(file, (result = compute(subject, file)));
    return result;
  };
}

/** Computes once for each series of subjects, and keeps the result for as long as they all live. */
export function rememberedTogether<Subjects extends readonly object[], Result>(
  compute: (subjects: Subjects) => Result,
): (subjects: Subjects) => Result {
  interface Known {
    result?: Result;
    readonly longer: WeakMap<object, Known>;
  }
  const all: Known = { longer: new WeakMap() };
  return (subjects) => {
    let known = all;
    for (const subject of subjects) {
      if (!known.longer.has(subject)) known.longer.set(subject, { longer: new WeakMap() });
      known = known.longer.get(subject)!;
    }
    return (known.result ??= compute(subjects));
  };
}
