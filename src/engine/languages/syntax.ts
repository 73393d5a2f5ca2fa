/** What is used of tree-sitter. Its native binding and its WebAssembly build both have it. */
export interface Tree {
  readonly language: object;
  readonly rootNode: { readonly hasError: boolean };
  walk(): Cursor;
}

export interface Cursor {
  readonly nodeType: string;
  readonly nodeTypeId: number;
  readonly nodeIsNamed: boolean;
  readonly currentFieldId: number | undefined;
  readonly currentFieldName: string | null | undefined;
  readonly currentDescendantIndex: number;
  readonly startIndex: number;
  readonly endIndex: number;
  gotoDescendant(position: number): void;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
}

interface Vocabulary {
  readonly types: Map<number, { readonly type: string; readonly named: boolean }>;
  /** By id. The native binding gives none where a node has no field. */
  readonly fields: (string | undefined)[];
}

interface Reader {
  readonly text: string;
  readonly cursor: Cursor;
  readonly vocabulary: Vocabulary;
  /** Keeps alive the memory that the cursor points into. */
  readonly tree: Tree;
  lastFound?: Syntax;
}

const BRIEF_CHARACTERS = 120;
const NO_CHILDREN: readonly Syntax[] = [];

/** The cursor reaches a part of an error by counting from its start, so a longer one is not entered. */
const MAX_ERROR_PARTS = 5_000;

const vocabularies = new WeakMap<object, Vocabulary>();

/** The very string that a literal in the code is, so that comparing the two reads neither. */
function interned(name: string): string {
  return Object.keys({ [name]: true })[0]!;
}

/**
 * A node of a syntax tree, as a plain value whose children are read on first use. The binding's own
 * nodes cost about 5 µs each to make and to finalise; these cost under 1 µs, through one cursor.
 */
export class Syntax {
  readonly type: string;
  /** False for keywords and punctuation. */
  readonly named: boolean;
  /** The grammar's name for this node's place in its parent. */
  readonly role: string | undefined;
  readonly start: number;
  readonly end: number;
  private readonly position: number;
  private knownChildren: readonly Syntax[] | undefined = undefined;

  private constructor(
    private readonly reader: Reader,
    readonly parent: Syntax | undefined,
  ) {
    const { cursor, vocabulary } = reader;
    const { nodeTypeId, currentFieldId } = cursor;
    let kind = vocabulary.types.get(nodeTypeId);
    if (kind === undefined) {
      kind = { type: interned(cursor.nodeType), named: cursor.nodeIsNamed };
      vocabulary.types.set(nodeTypeId, kind);
    }
    this.type = kind.type;
    this.named = kind.named;
    this.role = currentFieldId
      ? (vocabulary.fields[currentFieldId] ??= interned(cursor.currentFieldName!))
      : undefined;
    this.start = cursor.startIndex;
    this.end = cursor.endIndex;
    this.position = cursor.currentDescendantIndex;
  }

  static rootOf(tree: Tree, text: string): Syntax {
    const { language } = tree;
    let vocabulary = vocabularies.get(language);
    if (vocabulary === undefined) {
      vocabulary = { types: new Map(), fields: [] };
      vocabularies.set(language, vocabulary);
    }
    return new Syntax({ text, cursor: tree.walk(), vocabulary, tree }, undefined);
  }

  get text(): string {
    return this.reader.text.slice(this.start, this.end);
  }

  /** On one line, and short enough for a signature to show all of it. */
  get isBrief(): boolean {
    return this.end - this.start <= BRIEF_CHARACTERS && !this.text.includes("\n");
  }

  /** Keywords, punctuation and comments included. */
  get children(): readonly Syntax[] {
    if (this.knownChildren !== undefined) return this.knownChildren;
    const { cursor } = this.reader;
    const children: Syntax[] = [];
    let previous: Syntax | undefined;
    cursor.gotoDescendant(this.position);
    for (let more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) {
      const child = new Syntax(this.reader, this);
      if (previous?.position === child.position - 1) previous.knownChildren = NO_CHILDREN;
      children.push((previous = child));
    }
    if (this.type === "ERROR" && children.length > MAX_ERROR_PARTS) {
      for (const child of children) child.knownChildren = NO_CHILDREN;
    }
    return (this.knownChildren = children);
  }

  /** The named children, without comments. */
  get parts(): Syntax[] {
    return this.children.filter((child) => child.named && !child.type.endsWith("comment"));
  }

  field(role: string): Syntax | undefined {
    return this.children.find((child) => child.role === role);
  }

  child(type: string): Syntax | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** The smallest node of the tree that holds the offset. Cheapest when offsets come in order. */
  nodeAt(offset: number): Syntax {
    let node = this.reader.lastFound ?? this;
    while (node.parent && !(node.start <= offset && offset < node.end)) node = node.parent;
    for (let inner = node.childAt(offset); inner; inner = inner.childAt(offset)) node = inner;
    return (this.reader.lastFound = node);
  }

  private childAt(offset: number): Syntax | undefined {
    const { children } = this;
    const child = children[countWhile(children.length, (at) => children[at]!.end <= offset)];
    return child && child.start <= offset ? child : undefined;
  }
}

/** Gives the one-based line of an offset. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) breaks.push(at);
  return (offset) => 1 + countWhile(breaks.length, (at) => breaks[at]! < offset);
}

/** Binary search for the length of the run at the start for which `holds` is true. */
function countWhile(length: number, holds: (position: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
