// A monorepo of any size, the same for the same size. Words follow Zipf's law, imports prefer
// near and already popular files, file sizes are skewed, and 5,000 commits favour busy files.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { posix } from "node:path";

const FILES_PER_PACKAGE = 250;
const FILES_PER_FOLDER = 20;
const COMMITS = 5_000;
const SYLLABLES = "ba con de fer gal hi in jo kel lu mon nor op pra qui ros sta tur ven wex".split(
  " ",
);

interface Module {
  readonly path: string;
  readonly packageName: string;
  readonly topic: readonly string[];
  readonly exports: readonly string[];
  /** Its package's index passes its names on. */
  readonly isPublic: boolean;
}

class Dice {
  private state = 1;

  constructor(private readonly vocabularySize: number) {}

  /** From zero up to one. */
  roll(): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  /** A position below `count`, with a chance that falls as one over the position. */
  skewed(count: number): number {
    return Math.floor((count + 1) ** this.roll()) - 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.roll() * items.length)]!;
  }

  word(): string {
    const digits = (this.skewed(this.vocabularySize) + SYLLABLES.length).toString(SYLLABLES.length);
    return Array.from(digits, (digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)]).join("");
  }

  words(count: number, topic: readonly string[]): string[] {
    return Array.from({ length: count }, () =>
      this.roll() < 0.4 ? this.pick(topic) : this.word(),
    );
  }

  identifier(length: number, topic: readonly string[]): string {
    const capitalised = (word: string): string => word[0]!.toUpperCase() + word.slice(1);
    const [first, ...rest] = this.words(length, topic);
    return first! + rest.map(capitalised).join("");
  }
}

function diceFor(fileCount: number): Dice {
  // A vocabulary grows more slowly than the text (Heaps' law).
  return new Dice(Math.round(200 * fileCount ** 0.55));
}

function planModules(count: number, dice: Dice): Module[] {
  let packageName = "";
  let folder = "";
  return Array.from({ length: count }, (_, position) => {
    if (position % FILES_PER_PACKAGE === 0) packageName = `${dice.word()}-${position}`;
    if (position % FILES_PER_FOLDER === 0) folder = dice.word();
    const topic = [folder, dice.word(), dice.word(), dice.word()];
    const names = Array.from({ length: 1 + dice.skewed(16) }, () => dice.identifier(3, topic));
    return {
      path: `packages/${packageName}/src/${folder}/${topic[1]}-${position.toString(36)}.ts`,
      packageName,
      topic,
      exports: [...new Set(names)],
      isPublic: position % 5 === 0,
    };
  });
}

function importOf(path: string, packageName: string, target: Module): string {
  const relative = `./${posix.relative(posix.dirname(path), target.path)}`.replace("./../", "../");
  const specifier =
    target.packageName === packageName
      ? relative.replace(/\.ts$/, ".js")
      : `@generated/${target.packageName}`;
  return `import { ${target.exports[0]} } from "${specifier}";\n`;
}

function sourceOf(modules: readonly Module[], position: number, dice: Dice): string {
  const { path, packageName, topic, exports } = modules[position]!;
  const targets = new Set<Module>();
  for (let count = 2 + dice.skewed(12); count > 0; count--) {
    const near = position - 1 - dice.skewed(position % FILES_PER_PACKAGE);
    const popular = dice.skewed(Math.floor(position / 5)) * 5;
    const target = modules[dice.roll() < 0.75 ? near : popular];
    if (target?.isPublic || target?.packageName === packageName) targets.add(target);
  }
  const callable = [...exports, ...Array.from(targets, (target) => target.exports[0]!)];
  const functions = exports.map((name) => {
    const [input, options] = [dice.identifier(1, topic), dice.identifier(2, topic)];
    const statements = Array.from({ length: 2 + dice.skewed(12) }, () => {
      const value = dice.identifier(2, topic);
      return dice.roll() < 0.7
        ? `  const ${value} = ${dice.pick(callable)}(${input}.${dice.word()}, ${options});\n`
        : `  if (!${input}.${value}) throw new Error("${dice.words(5, topic).join(" ")}");\n`;
    });
    const comment = `/** ${dice.words(9, topic).join(" ")}. */\n`;
    const head = `export function ${name}(${input}: Input, ${options}?: Options): Result {\n`;
    return `\n${comment}${head}${statements.join("")}  return ${input};\n}\n`;
  });
  const imports = Array.from(targets, (target) => importOf(path, packageName, target));
  return imports.join("") + functions.join("");
}

function* filesOf(modules: readonly Module[], dice: Dice): Generator<[string, string]> {
  yield ["package.json", JSON.stringify({ private: true, workspaces: ["packages/*"] })];
  for (const [position, module] of modules.entries()) {
    const { path, packageName, topic, exports } = module;
    yield [path, sourceOf(modules, position, dice)];
    if (position % 5 === 1) {
      const testPath = path.replace(/\.ts$/, ".test.ts");
      const tests = exports.map(
        (name) => `test("${dice.words(6, topic).join(" ")}", () => expect(${name}()).toBe(1));\n`,
      );
      yield [testPath, importOf(testPath, packageName, module) + tests.join("")];
    }
    if (position % 25 === 2) {
      const lines = Array.from({ length: 40 }, () => dice.words(12, topic).join(" "));
      yield [path.replace("/src/", "/docs/").replace(/\.ts$/, ".md"), lines.join(".\n")];
    }
    if (position % FILES_PER_PACKAGE !== 0) continue;
    const root = `packages/${packageName}`;
    const manifest = { name: `@generated/${packageName}`, exports: "./dist/index.js" };
    const passedOn = modules
      .slice(position, position + FILES_PER_PACKAGE)
      .filter((member) => member.isPublic)
      .map((member) => `export * from ".${member.path.slice(`${root}/src`.length, -3)}.js";\n`);
    yield [`${root}/package.json`, JSON.stringify(manifest)];
    yield [`${root}/tsconfig.json`, `{"compilerOptions":{"rootDir":"src","outDir":"dist"}}`];
    yield [`${root}/src/index.ts`, passedOn.join("")];
  }
}

function* fastImportStream(fileCount: number): Generator<string> {
  const dice = diceFor(fileCount);
  // Tests, docs and manifests add a quarter.
  const modules = planModules(Math.round(fileCount * 0.8), dice);
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const commit = (number: number, message: string): string =>
    `commit refs/heads/main\ncommitter Generator <generator@example.com> ` +
    `${1_600_000_000 + number * 600} +0000\n${data(message)}`;

  yield commit(0, "Start");
  for (const [path, text] of filesOf(modules, dice)) yield `M 644 inline ${path}\n${data(text)}`;
  for (let number = 1; number <= COMMITS; number++) {
    const first = (dice.skewed(modules.length) * 7919) % modules.length;
    yield commit(number, `fix: ${dice.words(8, modules[first]!.topic).join(" ")}`);
    for (let step = dice.skewed(6); step >= 0; step--) {
      const position = Math.max(0, first - step);
      yield `M 644 inline ${modules[position]!.path}\n${data(sourceOf(modules, position, dice))}`;
    }
  }
}

/** Writes a bare repository of about that many files. */
export async function generateRepository(folder: string, fileCount: number): Promise<void> {
  execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", folder]);
  const git = spawn("git", ["-C", folder, "fast-import", "--quiet"], {
    stdio: ["pipe", "inherit", "inherit"],
  });
  for (const command of fastImportStream(fileCount)) {
    if (!git.stdin.write(command)) await once(git.stdin, "drain");
  }
  git.stdin.end();
  const [code] = (await once(git, "exit")) as [number | null];
  if (code !== 0) throw new Error("git fast-import failed.");
  // As a forge would serve it: fast-import leaves long delta chains in the wrong direction.
  execFileSync("git", ["-C", folder, "repack", "-adfq"]);
}
