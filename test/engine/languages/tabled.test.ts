import fc from "fast-check";
import { expect, test } from "vitest";
import { parsedLanguage } from "../../../src/engine/languages/registry.js";
import { Unreadable } from "../../../src/engine/languages/scan/lexer.js";
import { manifestFormatOf } from "../../../src/engine/manifests/registry.js";
import { roleOf } from "../../../src/model/file-roles.js";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";

const PIECES =
  String.raw`a B _ . , ; : = => -> <- < > ? @ # " ' $ \ class object enum extension case fun func def val let
  var final for if in new import package part of get init given type private typedef on with
  <a> </a> do end defmodule function local << ;; ~H`.split(/\s+/);

test.each(["kotlin", "scala", "swift", "dart", "elixir", "lua", "shell"] as const)(
  "any %s text is read or refused",
  (id) => {
    const { code } = fc.letrec<{ code: string }>((tie) => ({
      code: fc
        .array(
          fc.oneof(
            { maxDepth: 3 },
            { arbitrary: fc.constantFrom(...PIECES, "\n", "\n  "), weight: 8 },
            fc
              .tuple(fc.constantFrom("()", "[]", "{}"), tie("code"))
              .map(([[open, close], inner]) => open + inner + close),
          ),
          { maxLength: 14, size: "max" },
        )
        .map((pieces) => pieces.join(" ")),
    }));
    const property = fc.property(code, (text) => {
      try {
        for (const { line, endLine } of parsedLanguage(id).extract(text, id, undefined).definitions)
          expect(endLine).toBeGreaterThanOrEqual(line);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  },
);

test.each([
  {
    "Cart.kt": ["package a\nclass Cart", "package b\nclass Cart\nfun Cart.addTax() = 1"],
    "Tax.kt": ["package a\nfun Cart.addTax() = 1", "package a\nclass Tax { fun addTax() = 1 }"],
    "Pay.scala": ["package a\nimport b._\nclass Pay(c: Cart) { c.addTax }", "package object a"],
    "Old.java": ["package a; class Old { Pay a = TaxKt.addTax(); }"],
  },
  {
    "Package.swift": ["", `.target(name: "B", path: "Lib")`].map(
      (each) => `import PackageDescription\n${each}`,
    ),
    "Lib/Cart.swift": ["struct Cart {}", "@_exported import C"],
    "C/Cart.swift": ["struct Cart {}", "extension Cart { func addTax() {} }"],
    "App/Pay.swift": ["import B\nlet a = Cart().addTax()", "let a: Cart"],
  },
  {
    "pubspec.yaml": ["name: a", "name: b"],
    "lib/all.dart": [
      "export 'cart.dart';",
      "export 'cart.dart' hide Cart; export 'all.dart' show Cart;",
    ],
    "lib/cart.dart": ["class Cart {}", "part of 'pay.dart'; Cart? cart;"],
    "lib/pay.dart": [
      "import 'package:a/all.dart'; Cart? cart;",
      "import 'all.dart'; part 'cart.dart';",
    ],
  },
])("an incremental index equals a clean one (%#)", async (versions) => {
  await expectIncrementalEqualsClean(versions, { numRuns: 6, steps: 4 });
});

test.each([
  ["lib/src/commonTest/kotlin/Fakes.kt", "test"],
  ["app/src/testDemo/kotlin/Fakes.kt", "test"],
  ["lib/src/commonMain/kotlin/acme/samples/Cart.kt", "source"],
  ["ShopUITests/Launch.swift", "test"],
  ["Contests/Entry.swift", "source"],
  ["integration_test/robot.dart", "test"],
  ["Package.swift", "config"],
  ["build.sbt", "config"],
])("%s is %s", (path, role) => {
  expect(roleOf(path)).toBe(role);
});

test.each([
  [
    "build.sbt",
    `val catsVersion = "2.1" // "no" % "such" % "1"
lazy val web = project.in(file("modules/web")).settings(name := "shop", libraryDependencies ++= Seq(
  "org.typelevel" %% "cats-core" % catsVersion,
  "org.scalameta" %%% "munit" % "1.0" % Test))`,
    ["modules/web"],
    [
      { name: "org.typelevel:cats-core", version: "2.1", scope: "runtime" },
      { name: "org.scalameta:munit", version: "1.0", scope: "development" },
    ],
  ],
  [
    "Package.swift",
    `import PackageDescription
let package = Package(name: "shop", products: [.library(name: "Kit", targets: ["Kit"])], dependencies: [
  .package(url: "https://example.com/acme/swift-log.git", .upToNextMajor(from: "1.5.0")),
  .package(path: "../Tax"),
], targets: [.target(name: "Kit", dependencies: [.target(name: "Other")])])`,
    ["Sources/Kit"],
    [
      { name: "swift-log", version: "1.5.0", scope: "runtime" },
      { name: "Tax", scope: "runtime", local: true },
    ],
  ],
  [
    "pubspec.yaml",
    "name: shop\nworkspace: [tax]\ndependencies:\n  tax: { path: tax }\ndev_dependencies:\n  test: ^1.0.0",
    ["tax"],
    [
      { name: "tax", scope: "runtime", local: true },
      { name: "test", version: "^1.0.0", scope: "development" },
    ],
  ],
])("%s gives its name, members and dependencies", async (path, text, members, dependencies) => {
  const { digest } = await manifestFormatOf(path).parse(text);
  expect(digest).toEqual({ name: "shop", members, dependencies });
});
