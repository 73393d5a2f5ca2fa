import { expect, test } from "vitest";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { factsOf } from "../../support/indexes.js";
import { targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("the clauses of a function are one definition, and modules nest", async () => {
  const text = `defmodule Shop.Cart do
  @moduledoc """
  def no do #{"end"}
  """
  @limit 3
  @type t :: %__MODULE__{}
  @spec add(t) :: t
  def add(<<a, b>>), do: ~s(end #{a})
  def add(cart)
      when is_map(cart) do
    Enum.map(cart, fn x -> {x.end, ?", :do} end)
  end
  def add(a, b),
    do: a
  defp empty?, do: true
  defmodule Line do
    defmacro price!(a) do
      quote do: def(no, do: 1)
    end
  end
  defimpl Inspect do
    def inspect(a, _), do: a
  end
end`;
  const { definitions } = await factsOf("a.ex", text);
  expect(
    definitions.map(
      (each) =>
        `${each.line}-${each.endLine} ${each.kind} ${each.parent}.${each.name}${each.exported ? "" : " (private)"}`,
    ),
  ).toEqual([
    "1-24 module Shop.Cart",
    "5-5 constant Shop.Cart.@limit (private)",
    "6-6 type Shop.Cart.t",
    "8-12 function Shop.Cart.add",
    "13-14 function Shop.Cart.add",
    "15-15 function Shop.Cart.empty? (private)",
    "16-20 module Shop.Cart.Line",
    "17-19 macro Shop.Cart.Line.price!",
    "21-23 module Inspect.Shop.Cart",
    "22-22 function Inspect.Shop.Cart.inspect",
  ]);
});

const MIX = `defmodule Web.MixProject do
  @version "1.2.0"
  def project, do: [app: :web, version: @version, elixir: "~> 1.15", deps: deps()]
  defp deps do
    [{:phoenix, "~> 1.7"}, # {:no, "1.0"},
     {:ex_machina, ">= 0.0.0", only: [:dev, :test]},
     {:shop, in_umbrella: true}]
  end
end`;

test("directives and bare names lead to modules, across an umbrella's apps", async () => {
  const modules =
    "Shop.Cart Shop.Tax Shop.Pay.Card Shop.Macros Shop.Bare Shop.Unused Web.Admin.Page";
  const contents = {
    "apps/web/mix.exs": MIX,
    "apps/web/lib/router.ex": `defmodule Web.Router do
      use Phoenix.Router
      import ExMachina.Ecto
      alias Shop.{Cart,
        Tax}
      alias Shop.Pay, as: P
      require(Shop.Macros)
      require Logger
      alias Shop.Gone
      import Other
      # Shop.Unused
      def f, do: [P.Card.new(), %Shop.Bare{}, Shop.Outer.Inner, Helper, "Shop.Unused"]
      scope "/", Web do
        scope "/admin", Admin do
          get "/", Page, :index
        end
      end
    end`,
    ...Object.fromEntries(
      modules.split(" ").map((name) => [`apps/shop/lib/${name}.ex`, `defmodule ${name} do\nend`]),
    ),
    "apps/shop/lib/outer.ex": "defmodule Shop.Outer do\n defmodule Inner do end\nend",
    "apps/shop/test/a_test.exs": "defmodule Helper do end",
  };
  const targets = await targetsOf("apps/web/lib/router.ex", contents);
  expect(targets.map((target) => target.replace("apps/shop/lib/", "")).sort()).toEqual([
    "Other: unknown-package",
    "Shop.Bare.ex",
    "Shop.Cart.ex",
    "Shop.Gone: no-such-file",
    "Shop.Macros.ex",
    "Shop.Pay.Card.ex",
    "Shop.Tax.ex",
    "Web.Admin.Page.ex",
    "outer.ex",
  ]);
});

test("a project's digest, and an umbrella's", async () => {
  expect((await factsOf("mix.exs", MIX)).manifest).toEqual({
    name: "web",
    version: "1.2.0",
    dependencies: [
      { name: "phoenix", version: "~> 1.7", scope: "runtime" },
      { name: "ex_machina", version: ">= 0.0.0", scope: "development" },
      { name: "shop", scope: "runtime", local: true },
    ],
    settings: [{ name: "elixir", value: "~> 1.15" }],
  });
  expect((await factsOf("mix.exs", '[apps_path: "apps"]')).manifest).toEqual({
    members: ["apps/*"],
  });
});

test("uses through aliases, imports, pipes and captures", () =>
  expectUses({
    "cart.ex": `defmodule Shop.Cart do
        @limit 3
        @spec total(t) :: integer
        def total(cart), do: cart.total + @limit «limit read»
        def twice(total), do: total + total(total) «Cart.total call»
      end`,
    "pay.ex": `defmodule Shop.Pay do
        alias Shop.Cart, as: C «Shop.Cart import»
        def a(cart), do: C.total(cart) «Cart.total call» «Shop.Cart read»
        def b(module), do: module.total(1) «Cart.total call?»
        def c, do: Enum.total([]) + Other.Cart.total(1)
      end`,
    "sum.ex": `defmodule Shop.Sum do
        import Shop.Cart, only: [total: 1] «Shop.Cart import»
        def a(cart), do: cart |> total «Cart.total call»
        def b(all), do: Enum.map(all, &total/1) «Cart.total call»
        def c(cart), do: "#{total cart}" «Cart.total call»
      end`,
  }));

test("an incremental index of Elixir equals a clean one", () =>
  expectIncrementalEqualsClean(
    {
      "lib/a.ex": ["defmodule A do\n alias B.C\n C.f()\nend", "import B"],
      "lib/b.ex": ["defmodule B do\n defmodule C do end\nend", "defmodule B.C.D do end"],
      "x/c.ex": ["defmodule B.C do end"],
      "mix.exs": [MIX, '{:b, "1.0"}'],
    },
    { numRuns: 6 },
  ));
