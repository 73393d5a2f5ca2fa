import { expect, test } from "vitest";
import { outlineOf, targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("the outline has an extension's members under the type that they are added to", async () => {
  const text = String.raw`@MainActor public final class Cart<T>: Base where T: Item {
  public private(set) var items: [T] = [] { didSet { let local = 1 } }
  init?(id: Int) { let text = #"\#(id) " { "# + "\("}")" }
#if DEBUG
  class func make() async throws -> Self { fatalError() }
#endif
  static func == (a: Cart, b: Cart) -> Bool { a.text.contains(/\(/) }
}
protocol Priced { var price: Int { get set } }
private extension Cart { enum Size: Int { case small = 1, large(Int) } }`;
  expect(await outlineOf("Cart.swift", text)).toEqual([
    "1 class Cart",
    "2 variable Cart.items",
    "3 method Cart.init",
    "5 method Cart.make",
    "7 method Cart.==",
    "9 interface Priced",
    "9 variable Priced.price",
    "10 enum Cart.Size (private)",
  ]);
});

const SHOP = {
  "Kit/Package.swift": `import PackageDescription
let package = Package(name: "Kit", targets: [
  .target(name: "Tax", dependencies: [.target(name: "Money")], path: "Duties"),
  .target(name: "Money"), .target(name: "All"), .testTarget(name: "TaxTests")])`,
  "Kit/Duties/Rate.swift": "public struct Rate {}",
  "Kit/Duties/Rate+Text.swift": "extension Rate { func text() {}\n func asPercent() {} }",
  "Kit/Sources/Money/Cents.swift": "public struct Cents {}\nprivate struct Hidden {}",
  "Kit/Sources/Money/List.swift": "public struct List {}",
  "Kit/Sources/All/All.swift": "@_exported import Money",
  "Kit/Sources/All/Alias.swift": "public typealias Cents = Money.Cents",
  "App.xcodeproj/project.pbxproj": "",
  "App/Cart.swift": "struct Cart {}",
  "App/Test.swift": "enum Test {}",
  "App/Stored.swift": "@propertyWrapper\nstruct Stored {}",
  "AppTests/Fake.swift": "struct Fake {}",
};

test.each([
  ["Kit/Duties/A.swift", "let a = Rate(), b = Cents()", ["Kit/Duties/Rate.swift"]],
  [
    "Kit/Duties/A.swift",
    "import Money\nlet a: Cents, b: Hidden, c: Cart",
    ["Kit/Sources/Money/Cents.swift"],
  ],
  [
    "Kit/Duties/A.swift",
    "func f(a: Rate) { a.text() }",
    ["Kit/Duties/Rate+Text.swift", "Kit/Duties/Rate.swift"],
  ],
  ["Kit/Duties/A.swift", "let a = make().asPercent()", ["Kit/Duties/Rate+Text.swift"]],
  ["Kit/Duties/A.swift", "let a = make().text()\nfunc f<Rate>(a: Rate) {}", []],
  ["App/A.swift", "import All\nlet a: Cents, b: Rate, c: Fake", ["Kit/Sources/Money/Cents.swift"]],
  [
    "AppTests/A.swift",
    "@testable import Shop\nlet a: Cart, b: Fake",
    ["App/Cart.swift", "AppTests/Fake.swift"],
  ],
  ["App/A.swift", "import Money\nimport SwiftUI\nlet a = List {}", []],
  ["App/A.swift", "@Test func a() { @Stored var b = 1 }", ["App/Stored.swift"]],
  ["App/A.swift", "@Test func a() { Test.data }", ["App/Test.swift"]],
  [
    "App/A.swift",
    "import Money\nimport SwiftUI\nlet a: Money.List",
    ["Kit/Sources/Money/List.swift"],
  ],
])("%s links from %j", async (path, text, targets) => {
  expect(await targetsOf(path, { ...SHOP, [path]: text })).toEqual(targets);
});

test("uses are certain where a scope or a type proves them", async () => {
  await expectUses({
    "App/Cart.swift": `class Cart { func total() -> Int { 1 } }
struct Other { func total() -> Int { 2 } }
func free() {}`,
    "App/Cart+Tax.swift": "extension Cart { func taxed() -> Int { total() } } «Cart.total call»",
    "App/Pay.swift": `class Gift: Cart { override func total() -> Int { 0 } } «Cart.total extends»
func pay(for cart: Cart?, carts: [Cart], other: Other, any: Any) {
  guard let cart = cart, other.total() > 0 else { return }
  print("\\(cart.taxed()) taxed") «Cart.taxed call»
  for each in carts where each.total() > 0 { free() } «Cart.total call» «free call»
  carts.forEach { $0.taxed() } «Cart.taxed call»
  if let found = any as? Cart { found.total() } «Cart.total call»
  run { [weak self] free in free() }
  switch any {
  case .some(let free): free()
  default: unknown().total() «Cart.total call?»
  }
}`,
  });
});
