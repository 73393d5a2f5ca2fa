import { expect, test } from "vitest";
import { roleOf } from "../../../src/model/file-roles.js";
import { expectIncrementalEqualsClean } from "../../support/incremental.js";
import { factsOf } from "../../support/indexes.js";
import { targetsOf } from "../../support/linking.js";
import { expectUses } from "../../support/symbols.js";

test("functions end where they do, whatever their bodies hold", async () => {
  const text = `PORT=80 # it's
count=1
up() {
  cat <<-'EOF'
	} don't $(
	EOF
  case "$1" in
    a|b) echo "$(case $2 in c) echo "}" ;; esac)" ;;
    (*) list=(one "two") ;;
  esac
  echo $((1 << 2)) \${#list[@]} "\${x#"'"}"
}
function log::info
{
  inner() ( :; )
}
@test "starts up" {
  run up
}`;
  const { definitions } = await factsOf("a.bats", text);
  expect(definitions.map(({ line, endLine, name }) => `${line}-${endLine} ${name}`)).toEqual([
    "1-1 PORT",
    "3-12 up",
    "13-16 log::info",
    "15-15 inner",
    "17-19 starts up",
  ]);
});

const FILES = {
  "bin/near.sh": "",
  "lib/log.sh": "log_info() { :; }; PATH=/bin",
  "lib/help.bash": "",
  "tools/gen.py": "",
  "tools/build": "#!/bin/sh",
  "setup.sh": ': "${SHOP:=${BASH_SOURCE%/*}}"',
};

test.each([
  ['source "$(dirname "$0")/near.sh"', "bin/near.sh"],
  [". `dirname $0`/../lib/log.sh", "lib/log.sh"],
  ['[ -n "$A" ] && \\. "${BASH_SOURCE%/*}/near.sh" 2>/dev/null', "bin/near.sh"],
  [
    'D="$(cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." >/dev/null 2>&1 && pwd -P)"\n. "$D/setup.sh"',
    "setup.sh",
  ],
  [
    'readonly D=$(dirname "$(readlink -f "${BASH_SOURCE[0]:-$0}")"); L=${L:-$D/../lib}; . "$L"/log.sh',
    "lib/log.sh",
  ],
  ['source "${0:A:h}/near.sh"', "bin/near.sh"],
  ['source "$(git rev-parse --show-toplevel)/setup.sh"', "setup.sh"],
  ['cd "$(dirname "$0")/../lib" || exit\nsource ./log.sh', "lib/log.sh"],
  ["(cd /tmp; ls)\nsource lib/log.sh", "lib/log.sh"],
  ['source "$SHOP/setup.sh"', "setup.sh"],
  ['source "$ANY/lib/log.sh"', "lib/log.sh"],
  ['# shellcheck source=lib/log.sh\nsource "$1"', "lib/log.sh"],
  ['COPY=$(mktemp -d)\nload "$COPY/lib/help"', "lib/help.bash"],
  ["load ../lib/help", "lib/help.bash"],
  ["A=1 exec ./tools/build --all", "tools/build"],
  ['if out=$(python3 -u "$(dirname "$0")/../tools/gen.py"); then :; fi', "tools/gen.py"],
  ['source "$ANY/log.sh"', "$ANY/log.sh: no-such-file"],
  [". /opt/shop/log.sh; log_info", "lib/log.sh"],
  [". /usr/local/tools/build", "tools/build"],
  [". /usr/lib/log.sh; echo $PATH", "/usr/lib/log.sh: no-such-file"],
  ["source log.sh", "log.sh: no-such-file"],
  ['for f in *.sh; do . "$f"; done', "$f: no-such-file"],
  ["./gone.sh", "./gone.sh: no-such-file"],
])("%j leads to %s", async (text, target) => {
  expect(await targetsOf("bin/run.sh", { ...FILES, "bin/run.sh": text })).toEqual([target]);
});

test("the system's files, programs, comments and texts make no edge", async () => {
  const text = `. /etc/os-release; source ~/.bashrc; . "$HOME/lib/own.sh"; "$tool" a; /bin/ls; sh -c "a/b.sh"
    # source lib/log.sh
    echo "source lib/log.sh" > ./setup.sh; all=(./setup.sh)
    cat <<EOF\n./setup.sh\nEOF`;
  expect(await targetsOf("bin/run.sh", { ...FILES, "bin/run.sh": text })).toEqual([]);
});

test("uses of functions and variables", () =>
  expectUses({
    "lib.sh": `LEVEL=1
      log::info() { echo "$LEVEL"; } «LEVEL read»
      quiet() { local LEVEL=0; echo $LEVEL '$LEVEL'; }`,
    "main.sh": `. ./lib.sh; . ./part.sh; ./other.sh
      LEVEL_2=\${LEVEL:-2} «LEVEL read»
      a=$(log::info one) «log::info call»
      trap quiet EXIT «quiet read»
      case $1 in quiet) echo quiet ;; esac
      cat <<EOF\n$(quiet) «quiet call»\nEOF`,
    "part.sh": "if ! `quiet`; then :; fi «quiet call»",
    "other.sh": "quiet «quiet call?»",
  }));

test("tests are known by their names", () => {
  expect(["a.bats", "a_test.sh", "a_spec.lua", "a_test.exs"].map((path) => roleOf(path))).toEqual(
    Array(4).fill("test"),
  );
});

test("an incremental index of scripts equals a clean one", () =>
  expectIncrementalEqualsClean(
    {
      "a/run.sh": ['. "$TOP/b.sh"', ". ./b.sh", ". /opt/b.sh; up"],
      "env.sh": ['TOP=$(dirname "$0")', 'TOP=$(dirname "$0")/a', ""],
      "a/b.sh": ["", "up() { :; }"],
      "b.sh": [""],
    },
    { numRuns: 6 },
  ));
