import { expect, test } from "vitest";
import { indexOf } from "../../support/indexes.js";
import { outlineOf, targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("the outline has types, members and extensions, and nothing local", async () => {
  const text = `package shop
/* a /* nested */ class Hidden */
@Serializable
data class Cart<T : Item> @Inject constructor(val items: List<T>, private val id: Int, note: String) :
    Base(note), Priced by (other ?: Default) {
  var total: Int = 0
    private set
  companion object { const val MAX = 3 }
  override suspend fun price(): Int { val local = "\${'}'} fun no()"; fun inner() {}; return 1 }
}
fun interface Priced { fun price(): Int }
enum class Size(val cm: Int) { S(1), L(2) { override fun big() = true }; open fun big() = false }
private typealias Carts = List<Cart<*>>
fun <T> List<T>.second(): T = this[1]
fun \`adds an item\`() {}`;
  expect(await outlineOf("Cart.kt", text)).toEqual([
    "4 class Cart",
    "4 variable Cart.items",
    "4 variable Cart.id (private)",
    "6 variable Cart.total",
    "8 constant Cart.MAX",
    "9 method Cart.price",
    "11 interface Priced",
    "11 method Priced.price",
    "12 enum Size",
    "12 variable Size.cm",
    "12 method Size.big",
    "13 type Carts (private)",
    "14 function List.second",
    "15 function adds an item",
  ]);
});

test("a file whose brackets do not pair is named, and not half read", async () => {
  const { files } = await indexOf({ "Cart.kt": "class Cart {\n fun a() {\n fun b() {}\n}" });
  expect(files[0].degraded).toBe("parse-failed");
});

const SHOP = {
  "tax/Rates.kt": "package tax\nfun rate() = 1\nfun Bill.withTax() = 2\nprivate fun secret() = 3",
  "tax/Named.kt": `@file:JvmName("Duties")\npackage tax\nfun duty() = 1`,
  "tax/Old.kt": `package tax\n@Deprecated("") fun duty(a: Int) = 1\n@Deprecated("") fun toll() = 1`,
  "tax/Bill.java": "package tax; public class Bill { public int sum() { return 1; } }",
};

test.each([
  ["a/A.kt", "package a\nimport tax.rate as r", ["tax/Rates.kt"]],
  [
    "a/A.kt",
    "package a\nimport tax.*\nfun f(b: Bill) = b.withTax()",
    ["tax/Bill.java", "tax/Rates.kt"],
  ],
  ["a/A.kt", "package a\nval x = tax.Bill()", ["tax/Bill.java"]],
  ["a/A.kt", "package a\nimport tax.R\nimport tax.gone", ["tax.gone: no-such-file"]],
  ["tax/A.kt", "package tax\nval x = duty() + secret()", ["tax/Named.kt"]],
  ["tax/A.kt", "package tax\nfun f(duty: Int) = listOf(duty).map { rate -> rate }", []],
  ["a/A.java", "package a; import static tax.RatesKt.rate; class A {}", ["tax/Rates.kt"]],
  ["tax/A.kt", "package tax\nval x = toll()", ["tax/Old.kt"]],
  ["tax/A.java", "package tax; class A { int a = Duties.duty(); }", ["tax/Named.kt"]],
])("%s links from %j", async (path, text, targets) => {
  expect(await targetsOf(path, { ...SHOP, [path]: text })).toEqual(targets);
});

test.each([
  ["commonMain", "commonMain"],
  ["jvmMain", "jvmMain"],
  ["iosMain", "commonMain"],
])("code in %s means the declaration in %s", async (user, meant) => {
  const at = (set: string, name: string) => `lib/src/${set}/kotlin/${name}.kt`;
  const contents = {
    [at("commonMain", "Clock")]: "package a\nexpect class Clock",
    [at("jvmMain", "Clock")]: "package a\nactual class Clock",
    [at("jsMain", "Clock")]: "package a\nactual class Clock",
    [at(user, "Use")]: "package a\nval clock = Clock()",
  };
  expect(await targetsOf(at(user, "Use"), contents)).toEqual([at(meant, "Clock")]);
});

test("uses are certain where a scope, an import or a type proves them", async () => {
  await expectUses({
    "shop/Cart.kt": `package shop
open class Cart(val owner: String) {
  open fun total(): Int = 1
  fun twice() = total() * 2 «Cart.total call»
  companion object { fun empty(): Cart = Cart("") }
}
class Other { fun total() = 2 }
fun Cart.taxed() = total() «Cart.total call»
fun free() = 0`,
    "app/Pay.kt": `package app
import shop.Cart as Basket
import shop.taxed «taxed import»
import shop.*
class Gift : Basket("") { override fun total() = super.total() } «Cart.total extends call»
fun pay(cart: Basket?, carts: List<Basket>, other: Other, unknown: Outside) {
  cart?.total() «Cart.total call»
  other.total()
  unknown.total() «Cart.total call?»
  Basket.empty().taxed() «taxed call» «Cart.empty call»
  unknown.taxed() «taxed call?»
  for (each in carts) println("\${each.owner} owner") «Cart.owner read»
  carts.forEach { it.total() } «Cart.total call»
  (unknown as Basket)
    .total() «Cart.total call»
  run { free -> free() }
  free() «free call»
}`,
    "app/Old.java": `package app;
import shop.CartKt;
class Old { int a(shop.Cart cart) { return cart.total() + CartKt.free(); } } «Cart.total call» «free call»`,
  });
});
