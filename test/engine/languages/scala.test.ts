import { expect, test } from "vitest";
import { outlineOf, targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("the outline is the same with braces and with indentation", async () => {
  const braces = `trait Priced { self: Item =>
  def price: Int
}
case class Cart[+A](items: List[A])(implicit clock: Clock) extends Priced {
  private val open = '{'
  def price: Int =
    items.map { item => val local = s"$item \${"}"}"; 1 }.sum
  def ++(other: Cart[A]) = this
}`;
  const indented = `trait Priced:
  def price: Int
end Priced
case class Cart[+A](items: List[A])(using clock: Clock) extends Priced:
  private val open = '{'
  def price: Int =
    val local = if open then 1 else 2; local
  def ++(other: Cart[A]) = this`;
  for (const text of [braces, indented])
    expect(await outlineOf("Cart.scala", text)).toEqual([
      "1 interface Priced",
      "2 method Priced.price",
      "4 class Cart",
      "4 variable Cart.items",
      "5 variable Cart.open (private)",
      "6 method Cart.price",
      "8 method Cart.++",
    ]);
});

const SHOP = {
  "Tax.scala": "package shop.tax\nclass Tax\nobject rates { val low = 1 }",
  "package.scala": "package shop\npackage object syntax extends AllSyntax { type Cents = Int }",
  "Cents.scala": "package shop.syntax\nobject Cents { class Cart }",
  "Ops.scala": "package shop\nextension (cart: Cart)\n  def taxed = 1",
  "Rich.scala": "package shop\npackage object Rich { val low = 1 }",
  "project/Libraries.scala": 'val tests = parts.map(x => "org.scalatest" %% s"scalatest-$x" % v)',
  "Cart.kt": "package shop\nclass Cart",
};

test.each([
  ["package a\nimport shop.tax.{Tax => Duty, _}, shop.Cart as Basket", ["Cart.kt", "Tax.scala"]],
  ["package shop\nimport tax.rates._", ["Tax.scala"]],
  ["package shop\npackage web\nclass A(cart: Cart) { cart.taxed }", ["Cart.kt", "Ops.scala"]],
  ["package shop.web\nclass A(cart: Cart)", []],
  ["package a\nimport shop.syntax.inherited", ["package.scala"]],
  ["package a\nclass A(context: Context) { import context._ }", []],
  ["package a\nimport shop.tax.Gone", ["shop.tax.Gone: no-such-file"]],
  ["package a\nimport shop.Rich._", ["Rich.scala"]],
  [
    "package a\nimport annotation.tailrec, org.scalatest.Suite\ntrait A { self: B =>\n  import self._\n}",
    [],
  ],
  ["package shop.syntax\nclass A(price: Cents)", ["package.scala"]],
  ["package shop\nimport syntax.Cents._\nclass A(cart: Cart)", ["Cents.scala"]],
])("%j links", async (text, targets) => {
  expect(await targetsOf("A.scala", { ...SHOP, "A.scala": text })).toEqual(targets);
});

test("shared code leads to each version of a type, and a version's code to its own", async () => {
  const contents = {
    "src/main/scala/A.scala": "package a\nclass A extends Compat",
    "src/main/scala-2/Compat.scala": "package a\ntrait Compat",
    "src/main/scala-3/Compat.scala": "package a\ntrait Compat",
    "src/main/scala-3/B.scala": "package a\nclass B extends Compat",
    "src/main/java/C.java": "package a; class C extends A {}",
  };
  const [a, two, three, b, c] = Object.keys(contents);
  expect(await targetsOf(a, contents)).toEqual([two, three]);
  expect(await targetsOf(b, contents)).toEqual([three]);
  expect(await targetsOf(c, contents)).toEqual([a]);
});

test("uses are certain where a scope, an import or a type proves them", async () => {
  await expectUses({
    "Cart.scala": `package shop
class Cart { def total(): Int = 1 }
object Cart { def empty: Int = 0 }
object rates { def low() = 1 }`,
    "Pay.scala": `package shop
package web
import rates.{low => least}, Cart._ «low import»
class Gift extends Cart:
  override def total() = super.total() «Cart.total extends call»
def pay(cart: Cart, carts: List[Cart], any: Any) =
  Cart.empty «Cart.empty read»
  least() «low call»
  cart.low «low read?»
  new Cart().total() «Cart.total call»
  carts.map(each => each.total()) «Cart.total call»
  for (each <- carts) yield each.total() «Cart.total call»
  if any == null then
    List(cart.total()).map: each => «Cart.total call»
      each
  any match
    case found: Cart => found.total() «Cart.total call»
    case Some(least) => least()
    case other => other.total() + least() «Cart.total call?» «low call»`,
  });
});
