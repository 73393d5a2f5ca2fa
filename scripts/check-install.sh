#!/bin/sh
# Installs the last commit outside the checkout with scripts off, from a tarball and from a git URL,
# and uses the command, the library and the console as a user would. Needs the npm registry.
#
#   scripts/check-install.sh           both, with the Node.js and npm on the PATH
#   scripts/check-install.sh SPEC...   these instead: a tarball's absolute path, or a git URL
set -eu

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export MADEBOOK_HOME="$scratch/home"
export CC=false CXX=false
most_megabytes=200

mkdir "$scratch/shop"
echo 'import { rate } from "./tax.js"; export const issueRefund = () => rate;' >"$scratch/shop/refund.ts"
echo 'export const rate = 1;' >"$scratch/shop/tax.ts"

check() {
  echo "Installing from $1 with Node.js $(node --version) and npm $(npm --version)"
  cd "$(mktemp -d "$scratch/a user.XXXXXX")"
  echo '{ "private": true, "type": "module" }' >package.json
  npm_config_allow_git=root npm install --ignore-scripts --engine-strict --prefer-offline \
    --no-audit --no-fund "$1"

  npx --no madebook select ../shop "issue a refund" >section.md
  grep '^1\. refund\.ts' section.md

  megabytes=$(du -sm node_modules | cut -f1)
  echo "The install takes $megabytes MB."
  [ "$megabytes" -lt "$most_megabytes" ]
  if grep -B12 '"hasInstallScript"' package-lock.json; then exit 1; fi

  cat >use.ts <<'SOURCE'
import { indexRepository, MadebookError, type Selection } from "madebook-indexer";

const repository = await indexRepository("../shop");
const selection: Selection = await repository.select("issue a refund", { limit: 1 });
const edges: number = repository.summary().edges;
if (selection.files[0]?.path !== "refund.ts" || edges !== 1) throw new Error(selection.text);

const failure: unknown = await indexRepository("../missing").catch((error: unknown) => error);
if (!(failure instanceof MadebookError)) throw new Error("A missing source must fail.");

// @ts-expect-error This compiles only if the types were not found.
export const wrong: string = repository.summary().files;
SOURCE
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js

  cat >serve.js <<'SOURCE'
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";

const installed = "node_modules/madebook-indexer";
for (const file of ["dist/hook.cjs", "mcp/server.mjs", "plugins/claude-code/dist/server.cjs"]) {
  assert(existsSync(`${installed}/${file}`), `${file} is missing.`);
}

const server = spawn(process.execPath, [`${installed}/dist/cli.js`, "serve", "--port", "0"]);
process.on("exit", () => server.kill());
const address = await new Promise((resolve, reject) => {
  const listen = (text) => {
    const found = /http:\/\/[\d.:]+/.exec(text);
    if (found) resolve(found[0]);
  };
  server.stdout.on("data", listen);
  server.stderr.on("data", listen);
  server.on("exit", () => reject(new Error("The server did not start.")));
});
const page = await fetch(address, { headers: { accept: "text/html" } });
const assets = [...(await page.text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)];
assert(assets.length > 0, "The console's page names no script.");
for (const [, path] of assets) assert((await fetch(new URL(path, page.url))).ok, path);
server.kill();
await once(server, "exit");
SOURCE
  node serve.js
  npx --no madebook backup a.backup
  npx --no madebook restore a.backup
  rm -rf "$MADEBOOK_HOME"

  # As on a platform that has no native parser.
  rm -r node_modules/madebook-indexer/dist/parsers/*/prebuilds
  npx --no madebook select ../shop "issue a refund" | diff section.md -
  rm -rf "$MADEBOOK_HOME"
}

if [ $# = 0 ]; then
  git clone --quiet "$checkout" "$scratch/clone"
  cd "$scratch/clone"
  ln -s "$checkout/node_modules" node_modules
  npm pack --silent --pack-destination "$scratch"
  npm install --global --prefix "$scratch/global" --prefer-offline "$scratch"/madebook-indexer-*.tgz
  "$scratch/global/bin/madebook" select "$scratch/shop" "issue a refund" | grep '^1\. refund\.ts'
  npm_config_allow_git=root npm install --global --prefix "$scratch/refused" "git+file://$scratch/clone" 2>&1 |
    grep "cannot build a global package"
  set -- "$scratch"/madebook-indexer-*.tgz "git+file://$scratch/clone"
fi
for spec; do check "$spec"; done
echo "Every install works."
