import { append } from "../../../model/lists.js";
import { extensionOf, nameOf } from "../../../model/paths.js";
import { code } from "../../../model/wording.js";
import type { Proposal } from "../proposal.js";
import type { Survey } from "../survey.js";

type Runner = readonly [label: string, ecosystem: string, files: RegExp, line: RegExp];

/** Runners that a manifest need not name. The tests show them. */
const BUILT_IN_RUNNERS: readonly Runner[] = [
  ["go test", "go", /_test\.go$/, /\*testing\.T\b/],
  ["cargo test", "cargo", /\.rs$/, /^\s*#\[(?:tokio::)?test\]/],
  ["pytest", "python", /\.py$/, /^(?:import|from) pytest\b/],
  ["unittest", "python", /\.py$/, /\bunittest\.TestCase\b|^from unittest import .*TestCase/],
  ["django.test", "python", /\.py$/, /^from django\.test import .*TestCase/],
  ["node:test", "npm", /\.[cm]?[jt]sx?$/, /["']node:test["']/],
  ["bun test", "npm", /\.[cm]?[jt]sx?$/, /["']bun:test["']/],
  ["JUnit", "jvm", /\.(?:java|kt)$/, /^import org\.junit\b/],
  ["Minitest", "ruby", /\.rb$/, /Minitest::Test|minitest\/autorun|ActiveSupport::TestCase/],
  ["GoogleTest", "cmake", /\.(?:cc|cpp|cxx)$/, /#include ["<](?:gtest\/|gmock\/)/],
  ["doctest", "cmake", /\.(?:cc|cpp|cxx)$/, /#include ["<]doctest/],
  ["Catch2", "cmake", /\.(?:cc|cpp|cxx)$/, /#include ["<]catch2?[./]/],
];

const SAMPLED_FILES = 40;
const SMALLEST_SHARE = 0.15;
const SMALLEST_NAMED_SHARE = 0.25;
const MAJORITY = 0.6;

const NAMINGS: readonly (readonly [RegExp, string])[] = [
  [/^test_/, "test_*"],
  [/^tests\.py$/, "tests"],
  [/\.(test|spec)\.\w+$/, "*.$1"],
  [/_(test|spec)\.\w+$/, "*_$1"],
  [/-(test)\.\w+$/, "*-$1"],
  [/(Tests?|Spec)\.\w+$/, "*$1"],
];
const TEST_FOLDER = /(?:^|\/)((?:src\/)?(?:__tests__|tests?|spec|e2e))\//i;

export async function detectTests(survey: Survey): Promise<Proposal[]> {
  const all = survey.tests.map((id) => survey.pathOf(id));
  // A test folder also holds what its tests need, which is named otherwise.
  const named = all.filter((path) => namingOf(path) !== undefined);
  const tests = named.length >= all.length * SMALLEST_NAMED_SHARE ? named : all;
  // Rust keeps its unit tests in the source files.
  const rust = survey.sources.map((id) => survey.pathOf(id)).filter((path) => path.endsWith(".rs"));
  const runners = BUILT_IN_RUNNERS.map((runner) => runnerIn(survey, runner, [tests, rust]));
  return (await Promise.all([...runners, layoutOf(survey, tests)])).flat();
}

async function runnerIn(
  survey: Survey,
  [label, ecosystem, files, line]: Runner,
  groups: readonly (readonly string[])[],
): Promise<Proposal[]> {
  for (const paths of groups) {
    const documents = [
      ...(await survey.read(sampleOf(paths.filter((path) => files.test(path))))).values(),
    ];
    const showing = documents.filter((document) => document.find((each) => line.test(each)) >= 0);
    if (showing.length === 0 || showing.length < documents.length * SMALLEST_SHARE) continue;
    const evidence = [showing[0]!.citeBest((each) => line.test(each))];
    const key = `technology ${ecosystem} ${label}`;
    const text = `${label} (test runner)`;
    const listings = [{ folder: "", label: text }];
    return [
      {
        key,
        part: "stack",
        category: "testing",
        usefulness: "inventory",
        text,
        evidence,
        listings,
      },
    ];
  }
  return [];
}

/** Where most tests lie, and how most of those are named. */
async function layoutOf(survey: Survey, tests: readonly string[]): Promise<Proposal[]> {
  const place = majorityOf(tests, placeOf);
  const naming = majorityOf(place?.paths ?? tests, namingOf);
  const example = (naming ?? place)?.paths[0];
  if (example === undefined) return [];
  const claims = [place?.value, naming && `named ${code(naming.value)}`].filter(Boolean);
  const subject =
    (naming ?? place)!.paths.length === tests.length ? "Test files" : "Most test files";
  const document = (await survey.read([example])).get(example);
  const text = `${subject} are ${claims.join(" and ")}`;
  const evidence = document ? [document.citeBest()] : [];
  return [
    {
      key: "test layout",
      part: "standards",
      category: "Testing",
      usefulness: "convention",
      text,
      evidence,
    },
  ];
}

function placeOf(path: string): string {
  const match = TEST_FOLDER.exec(path);
  if (!match)
    return /test/i.test(path.slice(0, -nameOf(path).length))
      ? "in test projects"
      : "beside the code";
  return match.index === 0 ? `under ${code(`${match[1]}/`)}` : `in ${code(`${match[1]}/`)} folders`;
}

function namingOf(path: string): string | undefined {
  for (const [pattern, shape] of NAMINGS) {
    const match = pattern.exec(nameOf(path));
    if (match)
      return shape.replace("$1", match[1] ?? "") + extensionOf(path).replace(/^(\.[jt]s)x$/, "$1");
  }
  return undefined;
}

function majorityOf(
  paths: readonly string[],
  valueOf: (path: string) => string | undefined,
): { value: string; paths: string[] } | undefined {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const value = valueOf(path);
    if (value !== undefined) append(groups, value, path);
  }
  const most = [...groups].find(([, group]) => group.length >= paths.length * MAJORITY);
  return most && { value: most[0], paths: most[1] };
}

function sampleOf(paths: readonly string[]): string[] {
  const step = Math.ceil(paths.length / SAMPLED_FILES);
  return paths.filter((_, at) => at % step === 0);
}
