// One walk over a stylesheet's statements gives its definitions, its imports and its names.
import type { Definition, DefinitionKind, Import } from "../../../model/facts.js";
import { EVERY_NAME, type UseKind } from "../../../model/symbol-facts.js";
import { type Found, outlineOf } from "../outline.js";
import { type Collected, memberOf, moduleNamed, Scope, Term, Variable } from "../scan/terms.js";
import { lineFinder } from "../syntax.js";
import { setOf } from "../tokens.js";
import { itemsOf, ruleNameOf, selectorsWithin } from "./selectors.js";
import { type Statement, statementsOf, withBraces } from "./statements.js";

/** Also the `form` of its imports. */
type StyleSyntax = "css" | "sass" | "less";

interface Place {
  readonly scope: Scope;
  readonly selectors: readonly string[];
}

const NAME = String.raw`[\w\u0080-\uffff-]+`;
const pattern = (source: string, flags = ""): RegExp =>
  new RegExp(source.replaceAll("§", NAME), flags);

const AT_RULE = pattern(String.raw`^@(?:-\w+-)?(§)\s*(§)?`);
const PROPERTY = pattern(String.raw`^((?:§\.)?[$@]?§)\s*:`);
const LESS_MIXIN = pattern(String.raw`^([.#]§)\s*(?:\(|when\b)`);
const SIMPLE_SELECTOR = pattern("^[.#%]§$");
const SELECTOR_PART = pattern("[.#%]§", "g");
const WORD = pattern(String.raw`(?<![$@\w(.-])[a-zA-Z]§(?![\w(.-])`, "g");
const PARAMETER = pattern(String.raw`(?<=[(,;]\s{0,80})[$@]§`, "g");
const LOOP_VARIABLE = pattern(String.raw`(?<=^@\w+\s+(?:\$§\s*,\s*){0,5})\$§`, "g");
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;
const ADDRESS = /"([^"]*)"|'([^']*)'|url\(\s*([^"'\s)]+)/;
const CUSTOM_PROPERTY = String.raw`(?<![\w&}-])--§`;
/** The groups are a module, a variable, a function and a variable of Less in braces. */
const USES: Record<StyleSyntax, RegExp> = {
  css: pattern(String.raw`()(${CUSTOM_PROPERTY}|\$§)`, "g"),
  sass: pattern(
    String.raw`(?:(?<![\w$-])(§)\.)?(?:(\$§|${CUSTOM_PROPERTY})|(?<![\w:@%#-])(§)\()`,
    "g",
  ),
  less: pattern(String.raw`()(@§|${CUSTOM_PROPERTY})|()@\{(§)`, "g"),
};
const CSS_FUNCTIONS = setOf("var url calc");
const IMPORTING = setOf("import use forward reference");

export class Sheet {
  readonly imports: Import[] = [];
  readonly collected: Collected = {
    variables: [],
    mentions: [],
    assignments: [],
    opened: [],
    exports: [],
  };
  readonly definitions: Definition[];
  private readonly found: Found[] = [];
  private readonly file = new Scope("file", undefined);
  private readonly modules = new Map<string, Term>();
  private readonly syntax: StyleSyntax;
  private readonly lineAt: (offset: number) => number;

  /** `language` is a file's, or what a component's `lang` says. */
  constructor(source: string, language: string) {
    const text = language === "sass" ? withBraces(source) : source;
    this.syntax = language === "less" ? "less" : /^s[ac]ss$/.test(language) ? "sass" : "css";
    this.lineAt = lineFinder(text);
    this.read(statementsOf(text), { scope: this.file, selectors: [] });
    // A nested rule is shown by all that it selects.
    this.definitions = outlineOf(text, this.found).map((each) =>
      each.kind === "rule" && each.signature[0] !== "@" ? { ...each, signature: each.name } : each,
    );
  }

  private read(statements: readonly Statement[], place: Place): void {
    for (const statement of statements) {
      const { head, block } = statement;
      const property = PROPERTY.exec(head);
      // `a:hover {` is a rule, and `font: {` is none.
      const isProperty =
        property && (!block || head === property[0] || head[property[0].length] === " ");
      if (isProperty) this.readProperty(statement, property[1]!, place);
      else if (AT_RULE.test(head)) this.readAtRule(statement, place);
      else if (block) this.readRule(statement, place);
      else {
        // A mixin of Less is called.
        this.mentionAll(statement, SELECTOR_PART, "call", place, /\((?![.#])/);
        this.mentionValues(statement, 0, place);
      }
    }
  }

  private readBlock({ block }: Statement, place: Place, selectors = place.selectors): void {
    if (block) this.read(block, { scope: new Scope("block", place.scope), selectors });
  }

  private readProperty(statement: Statement, name: string, place: Place): void {
    const { head } = statement;
    const isGlobal = place.scope === this.file || name.startsWith("--") || head.endsWith("!global");
    if (/^(?:--|[$@])/.test(name)) {
      const scope = isGlobal ? this.file : place.scope;
      const isNew = !scope.names?.has(name) || name.startsWith("--");
      if (!isNew) this.mention(name, "write", statement.start, place);
      else if (isGlobal) this.define(name, "variable", statement);
      else this.declare(name, "variable", statement.start, scope);
    } else if (name.includes(".$")) {
      this.mention(name.split(".")[1]!, "write", statement.start, place, name.split(".")[0]);
    } else if (/^(?:-\w+-)?animation(?:-name)?$/.test(name)) {
      this.mentionAll(statement, WORD, "read", place, undefined, name.length);
    } else if (name === "composes") this.readComposes(statement, place);
    this.mentionValues(statement, name.length, place);
    this.readBlock(statement, place);
  }

  private readComposes({ head, start }: Statement, place: Place): void {
    const [names = "", from] = head.slice("composes".length).split(/\bfrom\b/);
    const module = from === undefined ? undefined : this.import(from, "import");
    for (const name of names.match(WORD) ?? []) {
      const term = module
        ? memberOf(module, `.${name}`)
        : new Term("name", `.${name}`, undefined, place.scope);
      this.collected.mentions.push({ term, line: this.lineAt(start), kind: "extends" });
    }
  }

  private readRule(statement: Statement, outer: Place): void {
    const mixin = this.syntax === "less" ? LESS_MIXIN.exec(statement.head)?.[1] : undefined;
    const hasParameters = mixin !== undefined && !/^\S+\s+when/.test(statement.head);
    if (hasParameters) return this.readCallable(statement, mixin, "mixin", outer);
    const list = statement.head.replace(/^@at-root\s*|\swhen\b.*/gs, "");
    const selectors = selectorsWithin(
      list[0] !== statement.head[0] && !list.includes("&") ? [] : outer.selectors,
      list,
    );
    if (list !== "" && list !== "&") {
      this.outline(ruleNameOf(selectors), "rule", statement);
      for (const selector of selectors)
        if (SIMPLE_SELECTOR.test(selector)) this.declare(selector, "class", statement.start);
    }
    this.mentionValues(statement, 0, outer);
    this.readBlock(statement, outer, list === "" ? [] : selectors);
  }

  private readCallable(
    statement: Statement,
    name: string,
    kind: DefinitionKind,
    outer: Place,
  ): void {
    this.define(name, kind, statement);
    const place = this.withVariables(statement, PARAMETER, outer);
    this.mentionValues(statement, statement.head.indexOf("(") + 1 || Infinity, place);
    this.readBlock(statement, place, []);
  }

  private readAtRule(statement: Statement, outer: Place): void {
    const { head, start } = statement;
    const { 0: opening, 1: keyword = "", 2: name } = AT_RULE.exec(head)!;
    let from = keyword.length + 1;
    let place = outer;
    if (IMPORTING.has(keyword) && !statement.block) this.readImport(keyword, head.slice(from));
    else if (keyword === "at-root") return this.readRule(statement, place);
    else if (keyword === "value" && /\sfrom\s+["']/.test(head)) this.import(head, "import");
    else if (
      name &&
      (keyword === "mixin" || keyword === "define-mixin" || keyword === "function")
    ) {
      const kind = keyword === "function" ? keyword : "mixin";
      if (statement.block) return this.readCallable(statement, name, kind, place);
      this.mention(name, "call", start, place);
    } else if (name && keyword === "keyframes") {
      this.define(name, "rule", statement);
      for (const frame of statement.block ?? []) this.readBlock(frame, place);
      return;
    } else if (name && (keyword === "property" || keyword === "utility")) {
      this.define(name, keyword === "utility" ? "rule" : "variable", statement);
      from = opening.length;
    } else if (name && keyword === "include") {
      const member = pattern(String.raw`^\.(§)`).exec(head.slice(opening.length))?.[1];
      if (member === "load-css") this.import(head, "dynamic");
      this.mention(member ?? name, "call", start, place, member && name);
      from = opening.length + (member ? member.length + 1 : 0);
    } else if (keyword === "extend") this.mentionAll(statement, SELECTOR_PART, "extends", place);
    else if (keyword === "each" || keyword === "for")
      place = this.withVariables(statement, LOOP_VARIABLE, place);
    // A detached ruleset of Less is called.
    else if (this.syntax === "less" && head[from] === "(" && !statement.block) from = 0;
    this.mentionValues(statement, from, place);
    this.readBlock(statement, place);
  }

  private readImport(keyword: string, rest: string): void {
    const { opened, exports } = this.collected;
    if (keyword === "use" || keyword === "forward") {
      const module = this.import(rest, keyword === "use" ? "import" : "re-export");
      const alias = /^\s*\S+\s+as\s+([^\s;]+)/.exec(rest)?.[1];
      if (module === undefined) return;
      if (keyword === "forward") exports.push([EVERY_NAME, module]);
      else if (alias === "*") opened.push(module);
      else this.modules.set(alias ?? module.name.replace(/^.*[/:]_?|\..*$/g, ""), module);
      return;
    }
    const isOptional = /^\s*\([^)]*optional/.test(rest);
    // Only the indented syntax lets a path stand without quotes.
    const quoted = /["'(]/.test(rest) ? rest : rest.replace(/[^\s,]+/g, '"$&"');
    for (const item of this.syntax === "sass" ? itemsOf(quoted) : [quoted]) {
      const module = this.import(item, isOptional ? "dynamic" : "import");
      if (module === undefined) continue;
      opened.unshift(module);
      exports.unshift([EVERY_NAME, module]);
    }
  }

  /** Of the first address in the text. */
  private import(text: string, kind: Import["kind"]): Term | undefined {
    const specifier = ADDRESS.exec(text)?.slice(1).find(Boolean);
    if (specifier === undefined || specifier.startsWith("data:")) return undefined;
    this.imports.push({ specifier, kind, form: this.syntax });
    return moduleNamed(specifier);
  }

  private withVariables({ head, start }: Statement, names: RegExp, outer: Place): Place {
    const scope = new Scope("block", outer.scope);
    for (const [name] of head.matchAll(names)) this.declare(name, "variable", start, scope);
    return { ...outer, scope };
  }

  private define(name: string, kind: DefinitionKind, statement: Statement): void {
    this.outline(name, kind, statement);
    this.declare(name, kind === "variable" ? kind : "function", statement.start);
  }

  private outline(name: string, kind: DefinitionKind, { head, start, end }: Statement): void {
    const exported = !/^\$?(?:_|-(?!-))/.test(name);
    this.found.push({ name, kind, start, signatureEnd: start + head.length, end, exported });
  }

  private declare(name: string, kind: Variable["kind"], offset: number, scope = this.file): void {
    const names = (scope.names ??= new Map<string, Variable>());
    if (!names.has(name)) {
      names.set(name, new Variable(name, kind, undefined, scope !== this.file));
      this.collected.variables.push(names.get(name)!);
    }
    names.get(name)!.lines.push(this.lineAt(offset));
  }

  private mention(
    name: string,
    kind: UseKind,
    offset: number,
    place: Place,
    namespace?: string,
  ): void {
    const module = namespace ? (this.modules.get(namespace) ?? moduleNamed(namespace)) : undefined;
    const term = module ? memberOf(module, name) : new Term("name", name, undefined, place.scope);
    this.collected.mentions.push({ term, line: this.lineAt(offset), kind });
  }

  private mentionAll(
    { head, start }: Statement,
    names: RegExp,
    kind: UseKind,
    place: Place,
    until?: RegExp,
    from = 0,
  ): void {
    const code = until ? head.split(until, 1)[0]! : head;
    for (const { 0: name, index } of code.matchAll(names))
      if (index >= from) this.mention(name, kind, start + index, place);
  }

  /** The variables and functions from an offset of the head on. Of a string, only its holes count. */
  private mentionValues({ head, start }: Statement, from: number, place: Place): void {
    const blank = (text: string): string => " ".repeat(text.length);
    const code = head
      .slice(from)
      .replace(STRING, (string) =>
        string.replace(/([#@]\{[^{}]*\})|[^#@]+/g, (all, hole?: string) => hole ?? blank(all)),
      );
    for (const use of code.matchAll(USES[this.syntax])) {
      const { 0: whole, 1: namespace, 2: variable, 3: called, 4: braced, index } = use;
      const name = variable ?? (called || `@${braced}`);
      // `$name:` labels an argument.
      const isLabel = /^[$@]/.test(name) && code[index + whole.length] === ":" && !namespace;
      if (isLabel || CSS_FUNCTIONS.has(name)) continue;
      this.mention(name, called ? "call" : "read", start + from + index, place, namespace);
    }
  }
}
