import { describe, expect, test } from "vitest";
import { selectFiles } from "../../../src/engine/selection/select.js";
import { indexOf } from "../../support/indexes.js";

const padding = "        pass\n".repeat(12);
const method = (name, line) => `    def ${name}(self, value):\n        ${line}\n${padding}`;

const ledger = await indexOf({
  "app/ledger.py": [
    "class Ledger:\n",
    method("save", "self.rows.append(value)"),
    method("close", 'raise ValueError("Period already sealed by another clerk")'),
    method("post_entry", "self.check_balance(value)"),
    method("check_balance", "return sum(value) == 0"),
    "class Journal:\n",
    method("save", "self.rows.append(value)"),
  ].join(""),
  "app/report.py": `class Report:\n${method("render", "return ledger_table(value)")}`,
});

function select(task, index = ledger, request = {}) {
  const indexes = [index].flat();
  const repositories = indexes.map((each, at) => ({
    name: `repo${at}`,
    branch: null,
    index: each,
  }));
  return selectFiles(repositories, { task, files: [], symbols: [], limit: 40, ...request });
}

const listed = ({ definitions }) =>
  definitions.map(({ definition, reason }) => [`${definition.parent}.${definition.name}`, reason]);

describe("ranked definitions", () => {
  test.each([
    ["Journal.save() drops rows", "Journal.save", "the task names `Journal.save`"],
    [
      "Month end fails\nValueError: Period already sealed by another clerk",
      "Ledger.close",
      'has the words of the message "Period already sealed by another clerk"',
    ],
    [
      'Crash\n  File "/srv/app/report.py", line 3, in render\n  File "/srv/app/ledger.py", line 46, in check_balance',
      "Ledger.check_balance",
      "frame 1 of the task's stack trace",
    ],
    [
      "This is wrong: https://git.example.com/a/b/blob/main/app/ledger.py#L18",
      "Ledger.close",
      "holds line 18",
    ],
  ])("%j leads to its function, and says why", (task, name, reason) => {
    expect(listed(select(task))[0]).toEqual([name, expect.stringContaining(reason)]);
  });

  test("what a named function calls comes with it", () => {
    expect(listed(select("post_entry() should not accept this"))).toContainEqual([
      "Ledger.check_balance",
      "used in `post_entry`, which the task names",
    ]);
  });

  test.each([
    ["the best one calls", "grind(box)", "box.lid"],
    ["shares a rare name with the best", "box.burr", "box.burr"],
  ])("of functions without the task's words, the one that %s leads", async (_, first, second) => {
    const others = Array.from({ length: 16 }, (_, at) => method(`step${at}`, `box.part${at}`));
    const source = [
      "class Mill:\n",
      method("peel_kiwi", first),
      ...others.slice(0, 8),
      method("grind", second),
      ...others.slice(8),
    ].join("");
    const { definitions } = select("Fix the kiwi peeling", await indexOf({ "mill.py": source }));
    const names = definitions.map(({ definition }) => definition.name);
    expect(names.slice(0, 2)).toEqual(["peel_kiwi", "grind"]);
  });

  test("a function whose code has an identifier of the task comes with it", () => {
    expect(listed(select("tables.ledger_table is given too much"))[0]).toEqual([
      "Report.render",
      expect.stringContaining("uses `ledger_table`, which the task names"),
    ]);
  });

  test("a file's name is no identifier", async () => {
    const index = await indexOf({ "a.ts": "export function pay(refund) {\n  return refund;\n}\n" });
    const [{ reason }] = select("Patch vendor/refund.js", index).definitions;
    expect(reason).not.toContain("uses");
  });

  test("of short functions that share a passage, the one with the word leads", async () => {
    const bodies = ["stack", "drawer", "kiwi", "ladder"].map(
      (word, at) => `def step_${at}(box):\n    return box.${word}\n`,
    );
    const { definitions } = select("the kiwi is wrong", await indexOf({ "a.py": bodies.join("") }));
    expect(definitions[0].definition.name).toBe("step_2");
    expect(definitions.filter(({ reason }) => reason.includes("kiwi"))).toEqual([definitions[0]]);
  });

  test("a named symbol leads, whatever the task", () => {
    const { definitions } = select("render the report", ledger, { symbols: ["Ledger.save"] });
    expect(definitions.filter(({ via }) => via === "named")).toEqual([definitions[0]]);
    expect(definitions[0]).toMatchObject({
      definition: { parent: "Ledger", name: "save" },
      probability: 1,
    });
  });

  test("the section is offered 45, their chances fall, and each lies in a selected file", async () => {
    const many = Array.from({ length: 50 }, (_, at) => `def kiwi_${at}():\n    pass\n`).join("");
    const { files, definitions } = select("peel a kiwi", [ledger, await indexOf({ "a.py": many })]);
    const chances = definitions.map(({ probability }) => probability);
    expect(definitions).toHaveLength(45);
    expect(chances).toEqual(chances.toSorted((left, right) => right - left));
    expect(chances.reduce((sum, each) => sum + each)).toBeLessThanOrEqual(1);
    expect(
      definitions.every(({ file }) => files.includes(file) && file.repository.name === "repo1"),
    ).toBe(true);
  });

  test("the one function of a file that matches by its path is offered", async () => {
    const index = await indexOf({ "kiwi/peeler.ts": "export function run() {}\n" });
    expect(select("Fix the kiwi peeler", index).definitions).toMatchObject([
      { definition: { name: "run" }, reason: "only its file matches" },
    ]);
  });

  test("without evidence there are none", () => {
    expect(select("").definitions).toEqual([]);
    expect(select("xylophone quartet").definitions).toEqual([]);
  });
});

describe("a short question", async () => {
  const pages = Array.from({ length: 12 }, (_, at) => [`web/page${at}.ts`, "// Behind auth.\n"]);
  const app = await indexOf({
    ...Object.fromEntries(pages),
    "web/form.ts": "export function handleSubmit() {}\n",
    "app/books.py": "def author_of(book):\n    return book\n",
    "app/users.py":
      "from app.hashing import verify_password\n\ndef authenticate(user):\n    return verify_password(user)\n",
    "app/hashing.py": "def verify_password(user):\n    return user\n",
  });
  const pathsOf = (task) => select(task, app).files.map(({ path }) => path);

  test.each(["where is auth handled", "What handles auth?", "Where do we handle auth"])(
    "%j is about auth, in the repository's own words",
    (task) => {
      expect(select(task, app).definitions[0].definition.name).toBe("authenticate");
      expect(pathsOf(task)).not.toContain("web/form.ts");
      expect(pathsOf(task)).not.toContain("app/books.py");
    },
  );

  test("finds what the best definition calls, though it has none of the words", () => {
    expect(select("where is auth handled", app).files[10]).toMatchObject({
      path: "app/hashing.py",
      reason: "one hop, `authenticate` uses its `verify_password` (L1)",
    });
  });

  test("of the files that it calls, takes the one that few others import", async () => {
    const logging = (name) => `from app.a_log import log\n\ndef ${name}(user):\n    log(user)\n`;
    const index = await indexOf({
      ...Object.fromEntries(pages),
      "app/a_log.py": "def log(user):\n    pass\n",
      "app/books.py": logging("lend"),
      "app/hashing.py": "def verify(user):\n    return user\n",
      "app/users.py": `from app.hashing import verify\n${logging("authenticate")}    verify(user)\n`,
    });
    const { files } = select("where is auth handled", index);
    const called = files.filter(({ reason }) => reason.includes("uses its"));
    expect(called.map(({ path }) => path)).toEqual(["app/hashing.py"]);
  });

  test("keeps its verb when it has nothing else", () => {
    expect(pathsOf("where is it handled")).toEqual(["web/form.ts"]);
  });
});
