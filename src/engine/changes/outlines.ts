// One version of a changed file, as the symbols that it defines.
import type { Definition } from "../../model/facts.js";
import type { FileId } from "../../model/files.js";
import { append } from "../../model/lists.js";
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { type Notation, notationOf } from "../languages/notation.js";
import { fullNameOf } from "../symbols/uses.js";
import type { ChangedFile } from "./files.js";
import { isPaired } from "./pieces.js";
import { type Shape, shapeOf } from "./shapes.js";
import { fileOf, type States } from "./states.js";

/** One definition of a symbol. */
export class Part {
  readonly members: Part[] = [];
  private known: Shape | undefined;

  constructor(
    readonly definition: Definition,
    readonly around: Part | undefined,
    private readonly outline: Outline,
  ) {}

  /** Most definitions of a changed file are untouched, and are never read. */
  get shape(): Shape {
    if (this.known) return this.known;
    const { lines, notation } = this.outline;
    const members = this.members.map(({ definition }) => definition);
    const isInInterface = this.around?.definition.kind === "interface";
    return (this.known = shapeOf(this.definition, members, lines, notation, isInInterface));
  }

  get text(): string {
    return this.outline.lines.slice(this.definition.line - 1, this.definition.endLine).join("\n");
  }

  /** What stands before its name, with the annotations on the lines above. */
  get lead(): string {
    const { name, line } = this.definition;
    const { lines } = this.outline;
    let start = line - 1;
    while (/^\s*@\S+\s*$/.test(lines[start - 1] ?? "")) start--;
    return [...lines.slice(start, line - 1), this.text.split(name, 1)[0]].join(" ");
  }

  /** It and all that holds it are exported, and it is no local of a function. */
  get isPublic(): boolean {
    const { name, kind: ownKind, exported, parent } = this.definition;
    const { handedOut } = this.outline;
    if (parent === undefined && ownKind === "function" && handedOut.has(name)) return true;
    const holder = this.around ?? this.outline.symbols.get(parent ?? "")?.parts[0];
    if (!exported || this.shape.isHidden) return false;
    if (holder === this || handedOut.has(parent ?? "")) return true;
    // What is written for any `T` belongs to the interface that it implements.
    if (holder === undefined) return !/^[A-Z]$/.test(parent ?? "");
    const { kind, exported: isHolderExported } = holder.definition;
    if (holder !== this.around) return isHolderExported && !holder.shape.isHidden;
    return kind !== "function" && kind !== "method" && holder.isPublic;
  }
}

/** All that a file defines under one name: several with overloads. */
export interface DefinedName {
  readonly fullName: string;
  readonly outline: Outline;
  readonly parts: readonly [Part, ...Part[]];
}

export class Outline {
  readonly path: string;
  readonly isParsed: boolean;
  readonly notation: Notation;
  readonly handedOut: ReadonlySet<string>;
  /** In line order. */
  readonly symbols = new Map<string, DefinedName>();

  constructor(
    readonly changed: ChangedFile,
    readonly index: RepositoryIndex,
    readonly file: FileId,
    readonly lines: readonly string[],
  ) {
    this.path = index.files[file]!.path;
    this.isParsed = index.files[file]!.degraded === undefined;
    this.notation = notationOf(index.files[file]!.language);
    this.handedOut = new Set(this.notation.handedOut?.(lines.join("\n")));
    const groups = new Map<string, Part[]>();
    const open: Part[] = [];
    for (const definition of index.definitions(file)) {
      while (open.length > 0 && !holds(open.at(-1)!.definition, definition)) open.pop();
      const part = new Part(definition, open.at(-1), this);
      open.at(-1)?.members.push(part);
      open.push(part);
      append(groups, fullNameOf(definition), part);
    }
    for (const [fullName, [first, ...others]] of groups)
      this.symbols.set(fullName, { fullName, outline: this, parts: [first!, ...others] });
  }

  get isPaired(): boolean {
    return isPaired(this.lines.join("\n"), this.notation);
  }
}

/** A type that is not exported is still part of each public signature or field that names it. */
export function isPublic(symbol: DefinedName): boolean {
  return symbol.parts.some((part) => part.isPublic) || exposedTypes(symbol.outline).has(symbol);
}

const exposedTypes = remembered(({ symbols }: Outline): ReadonlySet<DefinedName> => {
  const isHiddenType = ({ parts: [part] }: DefinedName): boolean =>
    ["type", "interface"].includes(part.definition.kind) && !part.isPublic;
  const all = [...symbols.values()];
  const exposed = new Set<DefinedName>();
  if (!all.some(isHiddenType)) return exposed;
  const shown = all.flatMap(({ parts }) => parts.filter((part) => part.isPublic));
  for (const { shape } of shown) {
    for (const word of [...shape.heads, ...shape.fields].join(" ").split(" ")) {
      const named = symbols.get(word);
      if (!named || exposed.has(named) || !isHiddenType(named)) continue;
      exposed.add(named);
      shown.push(...named.parts.flatMap((part) => [part, ...part.members]));
    }
  }
  return exposed;
});

/** Lines alone do not tell a member from a neighbour on the same line. */
function holds(outer: Definition, inner: Definition): boolean {
  if (inner.endLine > outer.endLine) return false;
  return inner.parent === outer.name || (inner.line > outer.line && inner.line < outer.endLine);
}

export function outlineIn(
  states: States,
  side: keyof States,
  changed: ChangedFile,
): Outline | undefined {
  const file = fileOf(states[side], changed[side]);
  if (file === undefined) return undefined;
  return new Outline(changed, states[side], file, changed[side]!.text!.split("\n"));
}
