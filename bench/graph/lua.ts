import { spawnSync } from "node:child_process";
import { type Oracle, pair } from "./oracle.js";

const SEARCHED = ["", "lua/", "src/", "lib/"]
  .map((root) => `${root}?.lua;${root}?/init.lua`)
  .join(";");
const SEARCH = `for name in io.lines() do print(package.searchpath(name, "${SEARCHED}") or "") end`;
/** In a listing: `require` is loaded, then a constant, and then comes the call. */
const REQUIRE = /; _ENV "require"\n.*LOADK.*; "(.+)"\n.*CALL/g;

/** Needs `lua` and `luac` of version 5.4 on the PATH. Nothing of the repository is run. */
export const LUA_ORACLE: Oracle = {
  language: "lua",
  tool: "luac's listing and package.searchpath",
  floor: { precision: 97, recall: 95 },
  compare({ folder, index, edges }) {
    const options = { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 30 } as const;
    const compiled = new Set<string>();
    const required: { from: string; name: string }[] = [];
    for (const { path } of index.files.filter(({ language }) => language === "lua")) {
      const { status, stdout } = spawnSync("luac", ["-p", "-l", `./${path}`], options);
      if (status === 0) compiled.add(path);
      for (const [, name] of stdout.matchAll(REQUIRE)) required.push({ from: path, name: name! });
    }
    const input = required.map(({ name }) => name).join("\n");
    const files = spawnSync("lua", ["-e", SEARCH], { ...options, input }).stdout.split("\n");
    return {
      expected: new Set(
        required.flatMap(({ from }, at) =>
          files[at] && files[at] !== from ? pair(from, files[at]) : [],
        ),
      ),
      actual: new Set(edges.flatMap(({ from, to }) => (compiled.has(from) ? pair(from, to) : []))),
    };
  },
};
