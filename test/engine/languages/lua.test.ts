import { expect, test } from "vitest";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { factsOf } from "../../support/indexes.js";
import { targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("the outline has functions however they are written", async () => {
  const text = `local M = { --[==[ function no() ]==]
  open = function() end, size = 1 }
local log = require "log"
local function trim(s)
  local inner = function() end
  repeat s = [[end]] until s
end
function M.add(a) if a then return 1 end end
function M:total()
end
M.clear = function() for i = 1, 2 do end end
M.LIMIT = 3
vim.o.wrap = true
if jit then function shared() end end
return M`;
  const { definitions } = await factsOf("a.lua", text);
  expect(
    definitions.map(
      (each) => `${each.line}-${each.endLine} ${each.kind} ${each.parent ?? ""}.${each.name}`,
    ),
  ).toEqual([
    "1-2 variable .M",
    "2-2 function M.open",
    "4-7 function .trim",
    "8-8 function M.add",
    "9-10 method M.total",
    "11-11 function M.clear",
    "12-12 variable M.LIMIT",
    "14-14 function .shared",
  ]);
  expect(definitions[2]).toMatchObject({ exported: false, signature: "local function trim(s)" });
});

const ROCKSPEC = `package = "shop" version = "1.0-1" -- package = "no"
description = { summary = 'A shop' }
dependencies = { "lua >= 5.1", "lua-cjson ~> 2", -- "no",
  "penlight" }
test_dependencies = { "busted" }
build = { type = "builtin", modules = { ["shop.tax"] = "other/t.lua" } }`;

test("require follows the usual search paths and a rockspec's modules", async () => {
  const contents = {
    "shop-1.0-1.rockspec": ROCKSPEC,
    "lua/shop/ui/main.lua": `package.path = "./deps/?.lua;" .. package.path
      local a, b = require("shop.cart"), require "shop.pay"
      local ok, c = pcall(require, "shop.tax")
      require("shop/ui/view").open() require "json" dofile("tools/gen.lua")
      require "string" require "cjson" require "pl.path" require "vim.lsp"
      require "view" require "shop.gone" require("shop." .. name)`,
    "lua/shop/cart.lua": "",
    "lua/shop/pay/init.lua": "",
    "lua/shop/ui/view.lua": "",
    "other/t.lua": "",
    "deps/json.lua": "",
    "tools/gen.lua": "",
  };
  expect((await targetsOf("lua/shop/ui/main.lua", contents)).sort()).toEqual([
    '"shop." .. name: no-such-file',
    "deps/json.lua",
    "lua/shop/cart.lua",
    "lua/shop/pay/init.lua",
    "lua/shop/ui/view.lua",
    "other/t.lua",
    "shop.gone: no-such-file",
    "tools/gen.lua",
    "view: unknown-package",
  ]);
});

test("a rockspec's digest", async () => {
  expect((await factsOf("shop-1.0-1.rockspec", ROCKSPEC)).manifest).toEqual({
    name: "shop",
    version: "1.0-1",
    description: "A shop",
    dependencies: [
      { name: "lua-cjson", version: "~> 2", scope: "runtime" },
      { name: "penlight", scope: "runtime" },
      { name: "busted", scope: "development" },
    ],
    settings: [{ name: "lua", value: ">= 5.1" }],
  });
});

test("uses through modules, self and returned tables", () =>
  expectUses({
    "cart.lua": `local M = {}
      function M.add() end
      function M:total() return self.add() end «add call»
      return M`,
    "tax.lua": "local function rate() end\nreturn { rate = rate } «rate read»",
    "main.lua": `local cart = require "cart"
      local add = require("cart").add «add import»
      cart:total() «M.total call»
      add { a = 1 } «add call»
      require("tax").rate "x" «rate call»
      local function f(cart, add)
        add()
        cart:total() «M.total call?»
      end`,
  }));

test("an incremental index of Lua equals a clean one", () =>
  expectIncrementalEqualsClean(
    {
      "spec/a_spec.lua": ['require "shop.tax"'],
      "src/shop/tax.lua": [""],
      "x/lua/shop/tax/init.lua": [""],
      "other/t.lua": [""],
      "shop-1.0-1.rockspec": [ROCKSPEC, ""],
    },
    { numRuns: 6 },
  ));
