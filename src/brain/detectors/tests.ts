import { extensionOf, nameOf } from "../../model/paths.js";
import type { Proposal } from "../proposal.js";
import { code, type Survey } from "../survey.js";

/** Runners that need no dependency of their own: label, ecosystem, files, and the line that shows it. */
const BUILT_IN_RUNNERS: readonly (readonly [string, string, RegExp, RegExp])[] = [
  ["go test", "go", /_test\.go$/, /\*testing\.T\b/],
  ["cargo test", "cargo", /\.rs$/, /#\[(?:tokio::)?test\]/],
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
const SMALLEST_RUNNER_SHARE = 0.15;
const MAJORITY = 0.6;

const NAMINGS: readonly (readonly [RegExp, string])[] = [
  [/^test_/, "test_*"],
  [/\.(test|spec)\.\w+$/, "*.$1"],
  [/_(test|spec)\.\w+$/, "*_$1"],
  [/-(test)\.\w+$/, "*-$1"],
  [/(Tests?|Spec)\.\w+$/, "*$1"],
];
const TEST_FOLDER = /(?:^|\/)((?:src\/)?(?:__tests__|tests?|spec|e2e))\//i;

export async function detectTests(survey: Survey): Promise<Proposal[]> {
  const tests = survey.tests.map((id) => survey.pathOf(id));
  const named = tests.filter((path) => namingOf(path) !== undefined);
  // Rust keeps its unit tests in the source files.
  const rust = survey.sources.map((id) => survey.pathOf(id)).filter((path) => path.endsWith(".rs"));
  const proposals: Proposal[] = [];
  for (const [label, ecosystem, files, line] of BUILT_IN_RUNNERS) {
    const inTests = (named.some((path) => files.test(path)) ? named : tests).filter((path) =>
      files.test(path),
    );
    const documents = [
      ...(
        await survey.read(
          sampleOf(inTests.length > 0 ? inTests : rust.filter((path) => files.test(path))),
        )
      ).values(),
    ];
    const showing = documents.filter((document) => document.find((each) => line.test(each)) >= 0);
    if (showing.length === 0 || showing.length < documents.length * SMALLEST_RUNNER_SHARE) continue;
    proposals.push({
      key: `technology ${ecosystem} ${label}`,
      part: "stack",
      category: "testing",
      text: `${label} (test runner)`,
      evidence: [showing[0]!.citeBest((each) => line.test(each))],
    });
  }
  return [...proposals, ...(await layoutOf(survey, named.length > 0 ? named : tests))];
}

/** Where most tests lie, and how most of those are named. */
async function layoutOf(survey: Survey, tests: readonly string[]): Promise<Proposal[]> {
  const place = majorityOf(tests, placeOf);
  const naming = majorityOf(place?.paths ?? tests, namingOf);
  const example = (naming ?? place)?.paths[0];
  if (example === undefined) return [];
  const claims = [place?.value, naming && `named ${code(naming.value)}`].filter(Boolean);
  const subject = (naming ?? place)!.paths.length === tests.length ? "Tests" : "Most tests";
  const document = (await survey.read([example])).get(example);
  const text = `${subject} are ${claims.join(" and ")}`;
  const evidence = document ? [document.citeBest()] : [];
  return [{ key: "test layout", part: "standards", category: "Testing", text, evidence }];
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
    if (value === undefined) continue;
    if (!groups.has(value)) groups.set(value, []);
    groups.get(value)!.push(path);
  }
  const most = [...groups].find(([, group]) => group.length >= paths.length * MAJORITY);
  return most && { value: most[0], paths: most[1] };
}

function sampleOf(paths: readonly string[]): string[] {
  const step = Math.ceil(paths.length / SAMPLED_FILES);
  return paths.filter((_, at) => at % step === 0);
}
