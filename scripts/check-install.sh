#!/bin/sh
# Installs the last commit outside the checkout, from a tarball and from a git URL, and uses the
# command and the library as a user would. Needs the npm registry and a few minutes.
set -eu

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export MADEBOOK_HOME="$scratch/home"

mkdir "$scratch/shop"
echo 'import { rate } from "./tax.js"; export const issueRefund = () => rate;' >"$scratch/shop/refund.ts"
echo 'export const rate = 1;' >"$scratch/shop/tax.ts"

check() {
  echo "Installing from $2"
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --no-audit --no-fund "$2"

  npx --no madebook select ../shop "issue a refund" >section.md
  grep '^1\. refund\.ts' section.md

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
  "$scratch/clone/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js
  rm -rf "$MADEBOOK_HOME"
}

git clone --quiet "$checkout" "$scratch/clone"
cd "$scratch/clone"
npm ci --ignore-scripts --no-audit --no-fund
npm pack --silent --pack-destination "$scratch"

check from-tarball "$scratch"/madebook-indexer-*.tgz
check from-git "git+file://$scratch/clone"
echo "Both installs work."
