import { isFunction } from "../parts.js";
import { eachDefinition, type DefinitionSignal } from "./signal.js";

/** Whatever the task, changes fall mostly in long functions. */
export const shape: DefinitionSignal = {
  name: "shape",
  measures: {
    lines: eachDefinition(({ lines }) => (Math.log1p(lines) / 4) ** 2),
    names: eachDefinition(({ used }) => Math.log1p(used.length) / 4),
    span: eachDefinition(({ definition }) =>
      isFunction(definition) ? Math.log1p(definition.endLine - definition.line) / 4 : 0,
    ),
    // Its weight is negative: parameters and their comments have words and lines, and no logic.
    signature: eachDefinition(({ definition }) => Math.log1p(definition.signature.length) / 4),
    member: eachDefinition(({ definition }) => definition.parent !== undefined),
    // Such as `__eq__`: the language calls it, so a task describes it and seldom names it.
    special: eachDefinition(
      ({ definition }) => /^__(?!init|new|construct)/.test(definition.name) && definition.exported,
    ),
    function: eachDefinition(({ definition }) => isFunction(definition)),
    exported: eachDefinition(({ definition }) => definition.exported),
    oneLine: eachDefinition(({ definition }) => definition.line === definition.endLine),
  },
};
