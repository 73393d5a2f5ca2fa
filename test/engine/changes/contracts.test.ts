import fc from "fast-check";
import { expect, test } from "vitest";
import { comparisonOf, contractsOf } from "../../support/changes.js";

const LONG = Array.from({ length: 60 }, (_, at) => `parameter${at}: string`).join(", ");

/** `«old→new»` marks each edit. */
function versionsOf(marked: string): [string, string] {
  return [marked.replace(/«(.*?)→.*?»/gs, "$1"), marked.replace(/«.*?→(.*?)»/gs, "$1")];
}

function contractsIn(files: Record<string, string>) {
  const side = (at: number) =>
    Object.entries(files).map(([path, text]) => [path, versionsOf(text)[at]]);
  const before = side(0).filter(([, text]) => text !== "");
  const after = side(1).map(([path, text]) => [path, text || null]);
  return contractsOf(Object.fromEntries(before), Object.fromEntries(after));
}

test.each([
  ["a.ts", "export function f(a: string«→, b: number») { return a; }", "f"],
  ["a.ts", `export function f(${LONG}, last: «string→number») {}`, "f"],
  ["a.ts", "export function f(): { a: «string→number» } { return g(); }", "f"],
  ["a.ts", "export const f = «→async »(a: string) => a;", "f"],
  ["a.ts", "export const f = <T,>(a: T«→, b: T»): T => a;", "f"],
  [
    "a.ts",
    "export function f(a: string): void;\nexport function f(a: «number→Date»): void;\nexport function f(a) {}",
    "f",
  ],
  ["a.ts", "export interface A { a: string; «b→c»: number }", "A"],
  ["a.ts", "export interface A {\n  a(): void\n«→  b(): void\n»}", "A"],
  ["a.ts", 'export type A = "a" | «"b"→"c"»;', "A"],
  ["a.ts", "export enum A { B, «C→D» }", "A"],
  ["a.ts", "export class A {\n  size: «number→bigint» = 0;\n  f() {\n    g();\n  }\n}", "A"],
  ["a.ts", "export class A { constructor(a«→, b») {} f() {} }", "A.constructor"],
  ["a.ts", "«export →»function f() {}", "f"],
  [
    "a.ts",
    "interface Options { a: «string→number» }\nexport function f(options: Options) {}",
    "Options",
  ],
  ["a.js", "function f(a«→, b») {}\nmodule.exports = { f };", "f"],
  ["a.js", "exports.f = function (a«→, b») {};", "f"],
  ["a.vue", "<script>\nexport function f(a«→, b») {}\n</script>", "f"],
  ["a.py", "def f(a, b=«1→2»):\n    return a\n", "f"],
  ["a.py", "class A:\n    def __init__(self«→, b»):\n        pass\n", "A.__init__"],
  ["a.py", '@dataclass\nclass A:\n    """Doc."""\n    a: int\n«    b: str\n→»', "A"],
  ["a.py", "Data = «dict→Mapping[str, Any]»\n", "Data"],
  ["a.kt", "class A {\n  fun f(a: Int«→, b: Int») = a\n}", "A.f"],
  ["a.kt", "class A(a: «Int→Long»)", "A"],
  ["a.go", "package a\nfunc F(a int) «int→(int, error)» { return 1 }", "F"],
  [
    "a.go",
    "package a\nfunc F() map[string]interface{} { return nil }\nfunc G(a «int→uint») {}",
    "G",
  ],
  ["a.go", "package a\ntype A struct {\n\tB «int→string»\n}", "A"],
  ["a.go", "package a\ntype A interface {\n\tB(«→a int»)\n}", "A.B"],
  ["a.rs", "pub fn f<'a>(a: &'a «str→[u8]») -> &'a str { a }", "f"],
  ["a.rs", "pub struct A {\n    pub a: «u8→u16»,\n    b: u8,\n}", "A"],
  ["a.rs", "pub enum A {\n    B(u8),\n«→    C,\n»}", "A"],
  ["a.rs", "«pub→pub(crate)» fn f() {}", "f"],
  [
    "A.java",
    "public class A {\n  public void f(int a) {}\n  public void f(«long→String» a) {}\n}",
    "A.f",
  ],
  ["A.java", "public class A {\n  public void f() «→throws E» {}\n}", "A.f"],
  ["A.java", "public class A {\n  public «int→long» size = 1;\n}", "A.size"],
  ["A.cs", "public class A {\n  public int F(int a«→, int b») => a;\n}", "A.F"],
  ["a.h", "int f(«int→long» a);", "f"],
  ["a.h", "struct a {\n  «int→long» b;\n};", "a"],
  ["a.rb", "class A\n  def ok?(a«→, b»)\n    a\n  end\nend\n", "A.ok?"],
  ["a.php", "<?php\nclass A {\n  public function f($a«→, $b») {}\n}", "A.f"],
  ["a.ts", "export function f(«from: A, to: A→to: A, from: A») {}", "f"],
  ["a.ts", "export class A { constructor(public «a→b»: number) {} }", "A.constructor"],
  [
    "a.ts",
    "interface R {\n  <T>(a: T): B<T>\n  <T>(a: T, b: C): B<T> & D\n}\nexport class A {\n  f = <T>(a: «string→URL»): R => {\n    return g\n  }\n}",
    "A.f",
  ],
  ["a.ts", "type B = «1→2»;\ntype C = B[];\nexport function f(a: C) {}", "B"],
  ["a.py", "def f(«a→b»: int): ...\n", "f"],
  ["a.py", "from b import R as B\nfrom c import R as C\ndef f(a: «B→C»): ...\n", "f"],
  ["a.go", "package a\nfunc F(a «int→uint», b func(c int)) {}", "F"],
  ["a.go", "package a\nfunc F() («int→uint», map[string]int) { return g() }", "F"],
  ["A.java", "public enum A { B(1), «C→D»(2) }", "A"],
  ["a.kt", "«→suspend »fun f(): Int { return 1 }", "f"],
  ["a.kt", "class A : «B→C»(1)", "A"],
  ["a.kt", "enum class A { B, «C→D» }", "A"],
  ["a.swift", "public func f(«_→with» a: Int) -> Int { a }", "f"],
  ["a.swift", "«public →»func f() {}", "f"],
  ["a.swift", "public struct A {\n  public private(set) var size: «Int→Double»\n}", "A.size"],
  ["a.swift", "public enum A {\n  case b\n  case c(«Int→Double»)\n}", "A"],
  ["a.dart", "int f(int a, {«→required »int b}) => a;", "f"],
  ["a.scala", "case class A(a: Int«→, b: Int») extends B(a)", "A"],
  ["a.scala", "class A:\n  def f(a: «Int→Long»): Int =\n    a\n", "A.f"],
  ["a.scala", "enum A:\n  case B, «C→D»\n", "A"],
  ["a.ex", "defmodule A do\n  def f({a, b}«→, c») do\n    a\n  end\nend\n", "A.f"],
  ["a.ex", "defmodule A do\n  def f(a, b« \\\\ 1→»), do: a\nend\n", "A.f"],
  ["a.ex", "defmodule A do\n  defstruct [:a, :«b→c»]\nend\n", "A"],
  ["a.lua", "local M = {}\nfunction M.f(a«→, b»)\n  return a\nend\nreturn M\n", "M.f"],
  ["a.lua", "local M = {}\nM.f = function(a«→, b») end\nreturn setmetatable(M, {})\n", "M.f"],
  ["a.lua", "local function f(a«→, b»)\n  return a\nend\nreturn { f = f }\n", "f"],
  ["a.js", "export function f(«a, b→b, a») {}", "f"],
  ["a.js", "export function f({ a, «b→c», d }) {}", "f"],
  ["a.ts", "export function f(a: «(A | B)[]→A | B[]») {}", "f"],
  ["a.ts", "export function f(a: { «b→c»: string }) {}", "f"],
  ["a.ts", "export function f(a: [«A, B→B, A»]) {}", "f"],
  ["a.ts", "export function f(a: string«→ | undefined») {}", "f"],
  ["a.ts", "export function f(a«→?»: string) {}", "f"],
  ["a.ts", "export function f(a: (b: «A→B») => void) {}", "f"],
  ["a.ts", "export function f(a: («b: A→») => void) {}", "f"],
  ["a.ts", "export function f(a: (() => A)«→ | B») {}", "f"],
  ["a.ts", "export function f<«K, V→V, K»>(a: K, b: V) {}", "f"],
  ["a.ts", "export type A<T> = T extends B ? C : «D→E»;", "A"],
  ["a.ts", "«→type B = string | number;\n»export function f(a: «string→B») {}", "f"],
  ["a.ts", 'import * as e from "e";\nexport function f(a: «Request→e.Request») {}', "f"],
  ["a.ts", "export «type A = { a: 1 }→interface A { a: 2 }»", "A"],
  ["a.py", "def f(a=«1.5→5»): ...\n", "f"],
  ["a.py", "def f(a=g(«b→c»)): ...\n", "f"],
  ["a.js", "export function f(a = g(«b→c»)) {}", "f"],
  ["a.py", "def f(a: int«→ | None»): ...\n", "f"],
  ["a.py", "def f(a, «→*, »b): ...\n", "f"],
  ["a.py", "def f(«*→**»a): ...\n", "f"],
  ["a.py", "def f(a«→: int», «b→c»): ...\n", "f"],
  ["a.go", 'package a\nimport "net/http"\nfunc F(a «Handler→http.Handler») {}', "F"],
  ["a.go", 'package a\nimport ("b/v1"; "b/v2")\nfunc F(a «v1→v2».Pod) {}', "F"],
  ["a.go", "package a\nfunc F(«a, b→a» int) {}", "F"],
  ["a.go", "package a\nfunc F(«from, to→to, from» int) {}", "F"],
  ["a.go", "package a\nfunc F(a [«2→3»]int) {}", "F"],
  ["a.go", "package a\nfunc F() («int, error→error, int») { return g() }", "F"],
  ["a.rs", "use crate::Error;\nuse std::io;\npub fn f() -> «Error→io::Error» {}", "f"],
  ["a.rs", "pub fn f<T: A«→ + B»>(a: T) {}", "f"],
  ["a.rs", "pub struct A<T>(T);\nimpl A<u8> {\n  pub fn f() -> «Self→A<u16>» {}\n}", "A.f"],
  ["a.h", "int f(unsigned «int→long», struct b);", "f"],
  ["a.h", "int f(struct «a→b»);", "f"],
  ["a.php", "<?php\nclass A implements B«→, \\C\\B» {}", "A"],
  ["a.py", "class A(ABC):\n    a = 1\n«→    @abstractmethod\n    def f(self): ...\n»", "A"],
  ["A.java", "public abstract class A {\n«→  public abstract void f();\n»}", "A"],
  [
    "a.rs",
    "pub struct A;\nimpl B<u8> for A {\n  type E = C;\n}\nimpl B<i8> for A {\n  type E = «C→D»;\n}",
    "A.E",
  ],
  ["a.ts", "export interface A { a?: () => B«→ | undefined» }", "A"],
  ["a.h", "#define F(a«→, b») (a)\n", "F"],
  ["a.rb", "def f(a, «b→c»: 1)\nend\n", "f"],
  ["a.php", "<?php\nfunction f(«→?»A $a) {}", "f"],
])("a shape changes in %s: %j", async (path, text, symbol) => {
  expect(await contractsIn({ [path]: text })).toEqual([`signature_changed ${symbol}`]);
});

test.each([
  ["a.ts", "export function f(a: string) { return «a→a.trim()»; }"],
  ["a.ts", "«export function f(a) { return a; }→export const f = a => a;»"],
  ["a.ts", 'export const VERSION = "«1.0→1.1»";'],
  ["a.ts", "export default config({ a: «1→2» });"],
  ["a.ts", "export default function «a→b»() { return g(1, 2, 3); }"],
  ["a.ts", "export type A = «'a' | 'b';→\n  | \"a\"\n  | \"b\"»"],
  ["a.ts", "export interface A { «a: string; b: number→b: number, a: string» }"],
  [
    "a.ts",
    "export class A {\n  private a = «1→[]»;\n«→  #b = 1;\n  g() {}\n»  c = «1→2»;\n  private f(«→a») {}\n}",
  ],
  ["a.ts", "export function f({ a«→, b» }: Options, «_c→c»: number) {}"],
  ["a.ts", "function f(a«→, b») {}\n«→export »function g() {}"],
  ["a.ts", "export class A { f() {} }\nexport class B extends A {\n«  f() {}\n→»}"],
  ["a.js", "export const f = (a) => /«'→[\"{]»/.test(a);"],
  ["a.ts", "export function f(a: string): void;\nexport function f(a: «any→unknown») {}"],
  ["a.kt", "fun f(a: Int) = «a→a + 1»\nprivate fun g(«→a: Int») {}\nconst val VERSION = «1→2»"],
  ["a.test.ts", "«export function helper() {}→// None.»"],
  ["a.py", '__version__ = "«1.0→1.1»"\ndef _f(a«→, b»):\n    pass\n'],
  [
    "a.py",
    'class A:\n    """«One→Two»: a doc."""\n    size = «1→2»\n    def f(self):\n        a = «1→2»\n«→        b = 1\n»',
  ],
  ["a.py", 'def f(a: «t.Optional[t.List["A"]]→list[A] | None»): ...\n'],
  [
    "a.go",
    'package a\ntype A struct {\n\tB int `json:"«b→c»"`\n«→\tc int\n»}\nfunc («a→self» *A) F(b «interface{}→any») {}',
  ],
  ["a.go", 'package a\ntype a struct{}\nfunc (a *a) F(«→b int») {}\nconst Version = "«1→2»"'],
  [
    "a.rs",
    "pub struct A {\n«→    #[doc(hidden)]\n»    pub a: u8,\n    b: «u8→u16»,\n}\npub struct B(«u8→u16»);",
  ],
  ["a.rs", "«use std::fmt;\n→»pub fn f<T>(«→mut »a: T)\nwhere\n    T: Copy,\n{\n    «g→h»();\n}"],
  [
    "A.java",
    "public class A {\n«→  @Deprecated\n»  public void f(«→final »int a) {}\n«→  public void f() {}\n»  private «int→long» a;\n  static { «a→b»(); }\n}",
  ],
  ["A.java", "class A {\n  public void f(«→int a») {}\n}"],
  ["a.cpp", "class A {\n public:\n  int a;\n private:\n  «int→long» b;\n};"],
  ["a.h", '#define VERSION "«1→2»"\n'],
  ["a.rb", "class A\n  VERSION = '«1→2»'\n  def f(a)\n    «a→a + 1»\n  end\nend\n"],
  ["a.ts", "export function f(«a→b»: number, ...«c→d»: string[]) {}"],
  ["a.go", "package a\nfunc F(«ctx, a→_, _» Context, «c→d» ...int) {}"],
  ["a.ts", "export const f« = (a: A): B =>→: (a: A) => B = (a) =>» g(a);"],
  ["a.py", "class A:\n    «size = 1→@property\n    def size(self):\n        return 1»\n"],
  ["a.rs", "pub struct A;\nimpl A {\n    pub fn f(«mut →»self, «a→b»: u8) {}\n}"],
  ["A.java", "public class A {\n  public A(Object... «a→b») {}\n}"],
  ["A.java", "public enum A {\n  B(«1→2») { void f() { «a→b»(); } },\n  C(3);\n}"],
  ["A.cs", "public class A {\n  public A(int a) : base(«1→2») {}\n}"],
  ["a.cpp", "class A {\n public:\n  A(int a) : a_(«a→1»), b_(«1→2») {}\n};"],
  ["a.py", "from b import R«→ as B»\ndef f(a: «R→B», b: «Tuple→tuple[Any, ...]»): ...\n"],
  ["a.py", "def f() -> «A | B→(\n    A\n    | B\n)»: ...\n"],
  ["a.py", "class A:\n    a = 1\n«    def __str__(self):\n        return 'a'\n→»"],
  [
    "a.kt",
    "class A(a: Int) : B(«1→2») {\n  constructor() : this(«1→2») {}\n  var c: Int = 0\n    set(v) { field = «v→v + 1» }\n  companion object {\n    fun g() = «1→2»\n  }\n}",
  ],
  ["a.swift", "public struct A {\n  public var b: Int = 0 {\n    didSet { «a→b»() }\n  }\n}"],
  [
    "a.dart",
    "class A {\n  A(int a) : _a = «a→1», assert(a > «0→1»), super();\n  Future<void> f() «→async »{}\n}",
  ],
  ["a.scala", "object A extends B(«1→2») {\n  def f: Int = «1→2»\n  println(«1→2»)\n}"],
  [
    "a.ex",
    "defmodule A do\n«→  def f(nil), do: 0\n»  def f(«a→%{b: a, c: 1}») do\n    a\n  end\n  def g, do: «1→2»\nend\n",
  ],
  ["a.lua", "local M = {}\nlocal function g(«→a») end\nfunction M._h(«→a») end\nreturn M\n"],
  ["a.sh", "«f() {\n  echo a\n}\n→»echo b\n"],
  ["a.scss", "«.a { top: 0 }\n→»$c: «1→2»;"],
  ["a.js", "export function f(«a→b», «c→d» = 1, ...«e→g») {}"],
  ["a.ts", "export class A { constructor(«a→b»: number) {} }"],
  ["a.ts", "export function f(a: «A | B<C | D>→B<D | C> | A»): «E & F→F & E» {}"],
  ["a.ts", "export function f(a: «Array<A | B>→(B | A)[]», b: «ReadonlyArray<C>→readonly C[]») {}"],
  ["a.ts", "export interface A { a?: string« | undefined→»; b: («c→d»: C) => void }"],
  ["a.ts", "export function f(a: { «b: B; c: C→c: C, b: B» }) {}"],
  ["a.ts", "export function f(a«→: number» = 1)«→: string» {}\nexport const b«→: B» = g();"],
  ["a.ts", "export class A<«T→Item»> {\n  a: «T→Item»;\n  f<«U→V»>(b: «T→Item»): «U→V» {}\n}"],
  ["a.ts", "«→interface B { b?: C }\n»export function f(a: «{ b?: C }→B») {}"],
  ["a.ts", "«→type B = (c: C) => void;\n»export function f(a: «(d: C) => void→B») {}"],
  ["a.ts", "export type B = 1 | 2;\nexport function f(a: «B | 3→3 | 2 | 1», b: «B→(1 | 2)»[]) {}"],
  ["a.ts", "export «type A = { a: 1; b: 2 }→interface A {\n  a: 1\n  b: 2\n}»"],
  ["a.ts", 'import «{ R }→* as e» from "e";\nexport function f(a: «R→e.R») {}'],
  [
    "a.ts",
    "export interface B { f(): void }\nexport interface A extends C<D>, B {\n«  f(): void\n→»}",
  ],
  ["a.py", "def f(a«→: int», b«→: str »='c')«→ -> None»: ...\nd«→: int» = 1\n"],
  ["a.py", "def f(a: «None | int→int | None», b: «str→Optional[str]» = None): ...\n"],
  ["a.py", "def f(«a→b», /, *«c→d», **«e→g»: «dict→dict[Any, Any]»): ...\n"],
  ["a.py", "«import os→from os import PathLike»\ndef f(a: «os.→»PathLike): ...\n"],
  ["a.py", "«→_Data = str | bytes\n»def f(a: «bytes | str | None→_Data | None»): ...\n"],
  ["a.go", "package a\nfunc F(«a int, b→a, b» int) «(err error)→error» { return nil }"],
  ["a.go", "package a\nfunc F(g func(«c →»C)) («n →»int, «err →»error) { return h() }"],
  ["a.go", 'package a\nimport «→h »"net/http"\nfunc F(a «http→h».Handler) {}'],
  ["a.go", "package a\n«→type B = string\n»type A struct {\n\tC []«string→B»\n}"],
  ["a.rs", "pub struct A;\nimpl A {\n    pub fn f(a: &«→'_ »B«→<'_>») -> «A→Self» {}\n}"],
  ["a.rs", "pub fn f<«T: A + B→U»>(a: «T→U»)«→ where U: B + A,» {}"],
  ["a.rs", "«use std::io;→use std::io::Error;»\npub fn f(a: «io::→»Error, b: «core→std»::C) {}"],
  ["a.rs", "«trait B { fn f(&self); }\nimpl<T> B for T { fn f(&self) {} }\n→»pub fn g() {}"],
  [
    "A.java",
    "«→import java.util.List;\n»public class A implements «B, C→C, B» {\n  public <«T→U»> void f(«java.util.→»List<«T→U»> a, int «b[]→c[]») throws «D, E→E, D» {}\n}",
  ],
  ["A.java", "public class A extends B {\n«  @Override\n  public void f() {}\n→»}"],
  [
    "A.cs",
    "public «→partial »class A :\n«→#pragma warning disable 1\n»  B {\n  public static explicit operator int?(A a) { return «1→2»; }\n}",
  ],
  ["a.h", "int f(const char *«a→b», size_t« c→»);\nint g(«→void»);\n#define H «1→(1 + 1)»\n"],
  ["a.rb", "def f(«a→b», *«c→d», e: 1)\nend\n"],
  ["a.rs", "pub struct A;\nimpl Error for A {\n«    fn description(&self) -> &str { b() }\n→»}"],
  [
    "a.rs",
    "«→#[derive(Clone)]\n»pub struct A;\n«impl Clone for A {\n    fn clone(&self) -> A { A }\n}→»",
  ],
  ["a.ts", "«→type B = (c: C) => D | E;\n»export interface A { a: «(c: C) => D | E→B» }"],
  ["a.swift", "public func f(with «a→b»: Int) {}"],
  ["a.php", "<?php\nfunction f(«→?»A $a = null, «?int→null|int» $b = 1, $c = «array()→[]») {}"],
])("no contract changes in %s: %j", async (path, text) => {
  expect(await contractsIn({ [path]: text })).toEqual([]);
});

const BODY = "(a) {\n  return [a, a + 1, a * 2];\n}\n";
const DEF = "def f(a):\n    return [a, a + 1]\n";

test.each<[string, Record<string, string>, string[]]>([
  ["a rename", { "a.ts": `export function «f→g»${BODY}` }, ["renamed f"]],
  [
    "a rename that keeps the old name",
    { "a.ts": `export function «f→g»${BODY}«→export { g as f };»` },
    [],
  ],
  [
    "a type, and not each of its members",
    { "a.ts": "«export class A {\n  f() {}\n}→export {};»" },
    ["removed A"],
  ],
  ["a renamed type", { "a.ts": `export class «A→B» {\n  f${BODY}}` }, ["renamed A"]],
  [
    "a renamed type, and not its constructor",
    {
      "A.java":
        "public class A {\n  public class «B→C» {\n    public «B→C»() {}\n    public void f() {}\n  }\n}",
    },
    ["renamed A.B"],
  ],
  [
    "a renamed type, and not each signature that names it",
    { "a.ts": `export class «A→B» {\n  f${BODY}}\nexport function g(a: «A→B») {}` },
    ["renamed A"],
  ],
  [
    "an alias from a file that did not change",
    {
      "a.ts": 'import type { Id } from "./b.js";\nexport function f(a: «string | number→Id») {}',
      "b.ts": "export type Id = number | string;",
      "c.py": "from d import Data\ndef f(a: «str | bytes→Data»): ...\n",
      "d.py": "Data = str | bytes\n",
    },
    [],
  ],
  [
    "an interface that is no longer implemented",
    { "a.rs": "pub struct A;\n«impl Clone for A {\n    fn clone(&self) -> A { A }\n}→»" },
    ["removed A.clone"],
  ],
  [
    "a file that answers to the same import",
    {
      "a.js": `«export function f${BODY}→»`,
      "a/index.ts": `«→export function f${BODY}»`,
      "b.py": `«${DEF}→»`,
      "b/__init__.py": `«→${DEF}»`,
    },
    [],
  ],
  [
    "a package that moves whole",
    {
      "p/Cargo.toml": '«[package]\nname = "p"→»',
      "p/src/lib.rs": "«pub fn f() {}→»",
      "crates/p/Cargo.toml": '«→[package]\nname = "p"»',
      "crates/p/src/lib.rs": "«→pub fn f() {}»",
    },
    [],
  ],
  [
    "a new name for a type that others cannot name",
    { "a.ts": "interface «A→B» { a: 1; b: 2; c: 3 }\nexport function f(a: «A→B») {}" },
    [],
  ],
  [
    "a generated file",
    { "a.js": "// Code generated by b. DO NOT EDIT.\n«export function f() {}→»" },
    [],
  ],
  [
    "two renamed types of one name",
    {
      "a.ts": `export class «A→B» {\n  f${BODY}}\nexport function g(a: «A→B») {}`,
      "b.ts": `export class «A→C» {\n  f${BODY}}\nexport function h(a: «A→C») {}`,
    },
    ["renamed A", "renamed A"],
  ],
  [
    "a private function that moves with its users",
    {
      "a/a.go": "«package a\nfunc f() int { return 1 }→»",
      "a/b.go": "«package a\nvar v = f()→»",
      "c/a/a.go": "«→package a\nfunc f() int { return 1 }»",
      "c/a/b.go": "«→package a\nvar v = f()»",
    },
    [],
  ],
  [
    "a constructor of a type that others only name",
    {
      "A.java": "class A {\n  «→private »A(int a) {}\n}",
      "B.java": "class B {\n  boolean f(Object a) { return a instanceof A; }\n}",
    },
    [],
  ],
  [
    "an inlined type that others cannot name",
    { "a.ts": "«interface A { a: 1 }\n→»export function f(a: «A→{ a: 1 }») {}" },
    [],
  ],
  [
    "a private function that leaves its user behind",
    {
      "a/a.go": "«package a\nfunc f() int { return 1 }→»",
      "a/b.go": "package a\nvar v = f()",
      "c/a/a.go": "«→package a\nfunc f() int { return 1 }»",
    },
    ["renamed f"],
  ],
  ["a vendored file", { "vendor/a.js": "«export function f() {}→»" }, []],
  [
    "a move with a re-export",
    {
      "a.ts": `«export function f${BODY}→export { f } from "./b.js";»\nexport const c = 1;`,
      "b.ts": `export const d = 1;\n«→export function f${BODY}»`,
    },
    [],
  ],
  [
    "a move with a re-export and a new shape",
    {
      "a.py": `«${DEF}→from b import f\n»c = 1\n`,
      "b.py": `d = 1\n«→${DEF.replace("(a)", "(a, b)")}»`,
    },
    ["signature_changed f"],
  ],
  [
    "a move that users must follow",
    { "a.py": `c = 1\n«${DEF}→»`, "b.py": `d = 1\n«→${DEF}»` },
    ["renamed f"],
  ],
  [
    "a move behind a barrel",
    {
      "index.ts": 'export * from "./«a→b».js";',
      "a.ts": `«export function f${BODY}→»`,
      "b.ts": `«→export function f${BODY}»`,
    },
    [],
  ],
  [
    "a move within a package",
    {
      "a.go": "package a\n«func F() int { return 1 }→»",
      "b.go": "package a\n«→func F() int { return 1 }»",
    },
    [],
  ],
  [
    "a lost re-export",
    { "index.ts": 'export { a«, b→» } from "./a.js";', "a.ts": "export const a = 1, b = 2;" },
    ["removed b"],
  ],
  [
    "a lost star",
    { "index.ts": '«export * from "./a.js"→export {}»;', "a.ts": "export const a = 1;" },
    ["removed a"],
  ],
  [
    "a package's lost name",
    { "p/__init__.py": "«import os\nfrom .a import f→# None.»\n", "p/a.py": DEF },
    ["removed f"],
  ],
  [
    "a name that another module took from a file's imports",
    { "compat.py": "«from os import path→# None.»\n", "b.py": "from compat import path\n" },
    ["removed path"],
  ],
  [
    "a crate's lost name",
    {
      "Cargo.toml": '[package]\nname = "p"',
      "src/lib.rs": "mod a;\n«pub use a::f;→»",
      "src/a.rs": "pub fn f() {}",
    },
    ["removed f"],
  ],
  [
    "a crate's private module",
    {
      "Cargo.toml": '[package]\nname = "p"',
      "src/lib.rs": "«mod a;\n→»pub fn g() {}",
      "src/a.rs": "«fn f() {}→»",
    },
    [],
  ],
  [
    "a private function that another file uses",
    { "a.go": "package a\nfunc helper(«→a int») {}", "b.go": "package a\nfunc G() { helper() }" },
    ["signature_changed helper"],
  ],
])("%s", async (_name, files, expected) => {
  expect(await contractsIn(files)).toEqual(expected);
});

test("deeply nested parameters that share their types are compared", async () => {
  const nested = `${"func(a, b ".repeat(40)}«int→uint»${")".repeat(40)}`;
  expect(await contractsIn({ "a.go": `package a\nfunc F(a ${nested}) {}` })).toHaveLength(1);
});

test("a changed contract lists the uses that were left, where they stand now", async () => {
  const [before, after] = versionsOf(
    '«→// A new line.\n»import { total } from "./a.js";\ntotal(1);\ntotal(2«→, 0»);\ntotal(\n  3,\n«→  0,\n»);\n',
  );
  const { symbols } = await comparisonOf(
    {
      "a.ts": "export function total(a) {}",
      "b.ts": before,
      "c.ts": 'import { total } from "./a.js";\ntotal(4);',
    },
    { "a.ts": "export function total(a, b) {}", "b.ts": after },
  );
  expect(symbols).toMatchObject([
    {
      contract_detail: "was total(a), is total(a, b)",
      uses_not_updated: [
        { path: "b.ts", line: 3, certain: true },
        { path: "c.ts", line: 2, certain: true },
      ],
    },
  ]);
});

test("the uses of a removed function and of a lost field are bound in the base", async () => {
  const { symbols } = await comparisonOf(
    {
      "a.ts": "export function total() {}\nexport interface Cart { size: number; tax: number }",
      "b.ts":
        'import { total, type Cart } from "./a.js";\ntotal();\nconst f = (cart: Cart) =>\n  cart.tax;',
    },
    { "a.ts": "export interface Cart { size: number }" },
  );
  const lines = symbols.map((each) => [
    each.symbol,
    each.uses_not_updated!.map(({ line }) => line),
  ]);
  expect(lines).toEqual([
    ["Cart", [4]],
    ["total", [1, 2]],
  ]);
});

test("a moved package lists the uses that still name its old path", async () => {
  const mode = "package mode\nfunc Get() int { return 1 }\n";
  const user = (path: string) => `package a\nimport "x.com/a/${path}"\nvar V = mode.Get()\n`;
  const { symbols } = await comparisonOf(
    { "go.mod": "module x.com/a\n", "mode/a.go": mode, "b.go": user("mode"), "c.go": user("mode") },
    { "mode/a.go": null, "app/mode/a.go": mode, "c.go": user("app/mode") },
  );
  expect(symbols).toMatchObject([{ symbol: "Get", uses_not_updated: [{ path: "b.go", line: 3 }] }]);
});

test("an import that follows a move is not left behind for another that never resolved", async () => {
  const user = (path: string) =>
    `import "./gone.js";\nimport {\n  f,\n} from "./${path}.js";\nf();\n`;
  const { symbols } = await comparisonOf(
    { "a.ts": `export function f${BODY}`, "c.ts": user("a"), "d.ts": user("a") },
    { "a.ts": null, "b.ts": `export function f${BODY}`, "c.ts": user("b") },
  );
  expect(symbols).toMatchObject([{ uses_not_updated: [{ path: "d.ts", line: 3 }] }]);
});

test("dependencies, imports and names count when they are new", async () => {
  const manifest = (sections: object) => JSON.stringify(sections, null, 2);
  const comparison = await comparisonOf(
    {
      "package.json": manifest({ dependencies: { a: "1", b: "1" } }),
      "own.ts": "export const c = 1;",
      "a.ts": 'import "a";\n',
    },
    {
      "package.json": manifest({
        dependencies: { a: "2", moment: "2" },
        devDependencies: { b: "1" },
      }),
      "package-lock.json": manifest({ dependencies: { locked: "1" } }),
      "api/requirements.txt": "# Web\nrequests>=2\n",
      "a.ts":
        'import "a";\nimport { c } from "./own.js";\nimport pad from "left-pad/lib";\nconsole.log(pad(c));\n',
    },
  );
  expect(comparison.dependencies_added).toEqual([
    { name: "requests", path: "api/requirements.txt", line: 2 },
    { name: "moment", path: "package.json", line: 4 },
  ]);
  expect(comparison.imports_added).toEqual([{ name: "left-pad/lib", path: "a.ts", line: 3 }]);
  expect(comparison.names_used).toContainEqual({ name: "console.log", path: "a.ts", line: 4 });
});

test.each([
  ["package.json", '{"dependencies": {"dates": "«1→npm:moment@2»"}}', ["moment"]],
  ["package.json", '{"dependencies": {"a": "1",«,→ "b": "1"»}}', ["b"]],
  ["deno.json", '{"imports": {"@/": "./src/"«→, "m": "npm:moment@2/locale"»}}', ["moment"]],
  ["go.mod", "module a\nrequire example.com/b«/v2 v2.0.0→/v3 v3.0.0»\n", []],
  ["Cargo.toml", '[dependencies]\n«→tls = { package = "openssl", version = "1" }»', ["openssl"]],
])("a dependency goes by the name that is installed, in %s: %s", async (path, text, names) => {
  const [before, after] = versionsOf(text);
  const { dependencies_added } = await comparisonOf({ [path]: before }, { [path]: after });
  expect(dependencies_added.map(({ name }) => name)).toEqual(names);
});

test("a crate that is only named in a path is used", async () => {
  const { names_used } = await comparisonOf(
    { "a.rs": "fn f() {}" },
    { "a.rs": "fn f() { openssl::ssl::init(); }" },
  );
  expect(names_used.map(({ name }) => name)).toEqual(["openssl", "openssl::ssl::init"]);
});

test("a bracket that is left open removes nothing, and is named", async () => {
  const [before, after] = versionsOf(
    "def f(a):\n    return «a→(a»\n\ndef g(a):\n    pass\n\ndef h(a):\n    pass\n",
  );
  expect(await comparisonOf({ "a.py": before }, { "a.py": after })).toMatchObject({
    symbols: [],
    warnings: [expect.stringContaining("a.py (malformed)")],
  });
});

test.each([
  ["a.py", "def f(a):\n    return «a→(a\nimport moment»\n"],
  ["a.ts", '«→function f() {\nimport m from "moment";\n»'],
  ["a.rs", 'fn f() {\n    g(«→"»);\n}\n«→use moment::A;\n»'],
])("an import that a syntax error hides in %s is added all the same", async (path, text) => {
  const [before, after] = versionsOf(text);
  const change = await comparisonOf(before ? { [path]: before } : {}, { [path]: after });
  expect(change.imports_added).toMatchObject([{ name: expect.stringMatching(/^moment/) }]);
});

test("a syntax error that hides a type does not hide its lost method", async () => {
  const [before, after] = versionsOf(
    'package a;«→ "\nimport b.C;\nclass K { void k() { c(); } }»\npublic class A {\n  public void g() {}\n«  public void h() {}\n→»}\n',
  );
  const { unread } = await comparisonOf({ "A.java": before }, { "A.java": after });
  expect(unread).toEqual([{ path: "A.java", reason: "malformed", hides: ["contracts", "names"] }]);
});

test("a sound file whose brackets only seem open is read", async () => {
  const text = 'import m from "moment";\nexport const open = /[(]/;\nconst a = /\\(/;\n';
  expect(await comparisonOf({}, { "a.ts": text })).toMatchObject({
    unread: [],
    imports_added: [{ name: "moment" }],
  });
});

test("a manifest that cannot be read is named", async () => {
  const { warnings } = await comparisonOf(
    { "package.json": "{}" },
    { "package.json": '{"dependencies": {' },
  );
  expect(warnings).toEqual([expect.stringContaining("package.json (malformed)")]);
});

/** A formatter may break the line or put a comment at each `·`, and a comma at each `‚`. */
const PROGRAMS: [string, string, string][] = [
  [
    "a.ts",
    "export function f<T>(·a: T,·b: Map<string,·T>‚·): { c: T } {·return g(a);·}\nexport interface A {·a: string;·b(·c: number‚·): void;·d?: A[];·}\nexport class B extends C {·size = 1;·private e = 2;·run(·a = 'x'‚·) {·go();·}·}\nexport enum E {·A,·B‚·}\n",
    "// it's (a) note {\n",
  ],
  [
    "a.py",
    "def f(·a: int,·b=[1,·2]‚·) -> int:\n    return a\nclass A(·B‚·):\n    size: int = 1\n    def g(·self‚·):\n        pass\n",
    "# it's (a) note:\n",
  ],
  [
    "a.rs",
    "pub fn f<'a>(·a: &'a str,·b: u8‚·)·-> u8·{·b·}\npub struct A {·pub a: Map<u8,·u8>,·b: u8‚·}\npub trait T {·fn g(·&self‚·);·}\n",
    "/* it's { */",
  ],
  [
    "A.java",
    "public·class A·extends B {·public·int size;·public int f(·int a,·String b·)·throws E {·return a;·}·}\n",
    "// it's {\n",
  ],
  [
    "a.go",
    "package a\nfunc F(·a int,·b string) error {·return nil·}\ntype A struct {·B int·}\n",
    "// it's {\n",
  ],
];

test.each(PROGRAMS)(
  "no layout or comment changes a contract in %s",
  async (path, program, comment) => {
    const choices = fc.array(fc.nat(11), { minLength: 60, maxLength: 60 });
    const written = (picks: number[]) => {
      let at = 0;
      return program.replace(/[·‚]/g, (mark) =>
        mark === "‚"
          ? ["", ","][picks[at++]! % 2]!
          : [" ", "\n", "\n\n      ", ` ${comment}`][picks[at++]! % 4]!,
      );
    };
    await fc.assert(
      fc.asyncProperty(choices, choices, async (first, second) => {
        const { symbols } = await comparisonOf(
          { [path]: written(first) },
          { [path]: written(second) },
        );
        expect(symbols.filter((each) => each.change_kind !== "modified")).toEqual([]);
      }),
      { seed: 18, numRuns: 25, endOnFailure: true },
    );
  },
);
