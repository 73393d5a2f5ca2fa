import { expect, test } from "vitest";
import { factsOf } from "../../support/indexes.js";
import { expectUses } from "../../support/symbols.js";

const AFTER = {
  kt: "fun after() {}",
  scala: "def after() = 1",
  swift: "func after() {}",
  dart: "void after() {}",
  ex: "def after(), do: 1",
  lua: "function after() end",
  sh: "after() { :; }",
};

// `used` is code, and `ghost` is text.
test.each<[keyof typeof AFTER, string]>([
  ["kt", 'val a = "${if (x) "}" else "{${used("(")}"} $ \\${ghost(} \\" class ghost {"'],
  ["kt", 'val a = """ \\ ${\'$\'}{ghost( " "" ${used()} """"'],
  ["kt", 'val a = $$"""{ "$ghost": "${ghost(", $$${used()} }"""'],
  ["kt", `/* /* class ghost { */ ' " */ val a = used('"', '\\'', '{')`],
  ["scala", `val a = <a b="/*>" id={used(1)}>it's (ghost <br/> :) {{ http://b </a>`],
  ["scala", 'def a =\n  <p><!-- <b> --><![CDATA[ ( ]]>\n  {xs.map(x => <li>{used(x)} "</li>)}</p>'],
  ["scala", "val a = b <used && c > d"],
  ["scala", `val a = s"\${used("}")} $$ $"" + f"""ghost " """ + 'b + '{'`],
  ["scala", "def a = used.##"],
  ["scala", "val b = used\ndef a = ???"],
  ["scala", "val a = 1\n\nextension (b: B)\n  def c = used"],
  ["swift", String.raw`let a = "\(used(")")) \\( \" " + #"\(ghost( "x" "# + ##"a"#"##`],
  ["swift", String.raw`let a = /[({"]+\/x/; let b = #/ ghost( " /#; let c = d / used / e`],
  ["swift", "#if os(iOS) /* ghost\n ( */\nlet a = used\n#endif"],
  ["dart", "var a = '${used('}')} \\${ghost(}' r'\\' r\"\"\"${ghost(\"\"\";"],
  [
    "ex",
    String.raw`a = "#{used("}")} \#{ghost(" <> ~r/[(\/]end/u <> ~S(#{ghost) <> [?(, ?", :"a(", end: 1]`,
  ],
  ["lua", "a = [==[ ]] ghost( ]==] --[[ ghost( ]] .. 'x\\z\n\n  ghost(' .. used"],
  ["sh", "cat <<EOF | cat <<-'B'\nghost() { it's $(used)\nEOF\n\t$(ghost\n\tB"],
  ["sh", 'used << "END OF" <<E\\OF\nit\'s $(ghost)\nEND OF\n$(ghost)\nEOF'],
  ["sh", "used $((1 << 2)) $[1<<2]; (( a <<= b ))"],
])("%s reads on after %j", async (extension, text) => {
  const { definitions, linkage } = await factsOf(`a.${extension}`, `${text}\n${AFTER[extension]}`);
  const line = text.split("\n").length + 1;
  expect(definitions.filter(({ endLine }) => endLine >= line)).toMatchObject([
    { name: "after", line },
  ]);
  expect(JSON.stringify([definitions.map(({ name }) => name), linkage])).not.toContain("ghost");
  expect(linkage.references).toContain("used");
});

test("Scala's extension is read wherever it stands, and Elixir's operator has its own name", async () => {
  const scala = await factsOf(
    "a.scala",
    "val a = 1\n\nextension (b: Cart)\n  def c = 1\n  def d = 2",
  );
  expect(scala.definitions.map(({ parent }) => parent)).toEqual([undefined, "Cart", "Cart"]);
  const elixir = await factsOf("a.ex", "def a <~> b, do: 1");
  expect(elixir.definitions).toMatchObject([{ name: "<~>" }]);
});

test("components and calls in Phoenix's markup are uses", () =>
  expectUses({
    "ui.ex": "defmodule Shop.UI do\n  def card(a), do: a\n  def price(a), do: a\nend",
    "page.ex": `defmodule Shop.Page do
      import Shop.UI
      alias Shop.UI
      def render(assigns) do
        ~H"""
        <.card title={price(@a)}>it's a card (</.card> «card call» «price call»
        <%!-- <.card /> --%>
        <UI.card><%= UI.price(fn -> %></UI.card> «card call» «price call»
        """
      end
    end`,
  }));
