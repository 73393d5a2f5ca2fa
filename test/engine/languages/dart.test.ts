import { expect, test } from "vitest";
import { impactOf } from "../../../src/engine/graph/impact.js";
import { indexOf } from "../../support/indexes.js";
import { outlineOf, targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("the outline has constructors, accessors and extensions", async () => {
  const text = `abstract base class Cart<T> extends Base with Logs implements Priced {
  const Cart({required this.id, super.key}) : note = '\${"}"} {', assert(id > 0);
  factory Cart.empty() => Cart(id: 0);
  static const MAX = 3, _min = r'$';
  @override
  Future<Map<String, int>?> price(void Function(int)? done) async { int local() => 1; }
  (int, int) get size => (1, 2);
  bool operator ==(Object other) => true;
}
enum Size { small(1), large(2); const Size(this.cm); final int cm; }
extension Text on Cart { String text() => ''; }
typedef Done = void Function();
main() {}`;
  expect(await outlineOf("cart.dart", text)).toEqual([
    "1 class Cart",
    "2 method Cart.Cart",
    "3 method Cart.empty",
    "4 constant Cart.MAX",
    "4 constant Cart._min (private)",
    "6 method Cart.price",
    "7 method Cart.size",
    "8 method Cart.==",
    "10 enum Size",
    "10 method Size.Size",
    "10 variable Size.cm",
    "11 method Cart.text",
    "12 type Done",
    "13 function main",
  ]);
});

const SHOP = {
  "tax/pubspec.yaml": "name: tax",
  "tax/lib/tax.dart": "export 'src/rate.dart' hide Old;\nexport 'src/duty.dart';",
  "tax/lib/src/rate.dart": "class Rate {}\nclass Old {}",
  "tax/lib/src/duty.dart": "class Duty {}",
  "app/pubspec.yaml": "name: app\ndependencies:\n  http: ^1.0.0\n  tax: { path: ../tax }",
  "app/lib/io.dart": "",
  "app/lib/web.dart": "library app.web;",
};

test.each([
  [
    "import 'dart:io'; import 'package:http/http.dart'; import 'package:tax/tax.dart';",
    ["tax/lib/tax.dart"],
  ],
  [
    `import "io.dart" if (dart.library.html == 'true') 'package:app/web.dart' as it;`,
    ["app/lib/io.dart", "app/lib/web.dart"],
  ],
  ["import '../io.dart'; part 'a.g.dart';", ["app/lib/io.dart", "a.g.dart: no-such-file"]],
  ["part of app.web;", ["app/lib/web.dart"]],
  ["export 'package:gone/gone.dart';", ["package:gone/gone.dart: unknown-package"]],
])("%j links", async (text, targets) => {
  expect(await targetsOf("app/lib/a.dart", { ...SHOP, "app/lib/a.dart": text })).toEqual(targets);
});

test("a change behind a library reaches those who use its names", async () => {
  const index = await indexOf({
    ...SHOP,
    "app/lib/a.dart": "import 'package:tax/tax.dart' as tax;\npart 'b.dart';",
    "app/lib/b.dart": "part of 'a.dart';\nfinal rate = tax.Rate();",
    "app/lib/c.dart": "import 'package:tax/tax.dart';\nDuty? duty; Old? old;",
  });
  const { dependents } = impactOf(index, ["tax/lib/src/rate.dart"]);
  expect(dependents.map(({ path }) => path).sort()).toEqual([
    "app/lib/a.dart",
    "app/lib/b.dart",
    "tax/lib/tax.dart",
  ]);
});

test("uses are certain where a scope, an import or a type proves them", async () => {
  await expectUses({
    "cart.dart": `class Cart { Cart(); Cart.empty(); int total() => 1; Cart get twin => this; }
extension on Cart { int taxed() => total(); } «Cart.total call»
void free() {}`,
    "all.dart": "export 'cart.dart' show Cart, free; «free import»",
    "pay.dart": `import 'all.dart';
import 'cart.dart' as shop;
part 'gift.dart';
void pay(List<Cart> carts, {required Future<Cart> later, other}) async {
  final cart = Cart.empty(); «Cart.empty call»
  if (carts.isEmpty) { shop.free(); } «free call»
  Cart twin = cart.twin;
  print('\${twin.twin.total()} total'); «Cart.total call»
  for (final each in carts) each.taxed(); «Cart.taxed call»
  (await later).total(); «Cart.total call»
  carts.map((each) => each.total()); «Cart.total call»
  run((free) { free(); });
  other..total(); «Cart.total call?»
}`,
    "gift.dart": `part of 'pay.dart';
class Gift extends Cart { int total() { free(); } } «Cart.total extends» «free call»`,
  });
});
