import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ProgressBar } from "../../src/cli/progress.js";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function framesOn(terminal: { isTTY: boolean; columns: number }, milliseconds = 500) {
  const frames: string[] = [];
  const bar = new ProgressBar({ ...terminal, write: (text: string) => frames.push(text) > 0 });
  bar.update({ phase: "parsing", done: 1000, total: 4000 });
  vi.advanceTimersByTime(milliseconds);
  bar.stop();
  return frames.map((frame) => frame.replace("\r\x1b[K", ""));
}

test("the bar is drawn within the terminal's width, and erased at the end", () => {
  const bar = "█".repeat(6) + "░".repeat(18);
  expect(framesOn({ isTTY: true, columns: 80 })).toEqual([`Parsing ${bar} 1,000/4,000 files`, ""]);
  expect(framesOn({ isTTY: true, columns: 11 })).toEqual(["Parsing ██", ""]);
});

test("nothing is drawn in a pipe, or for a quick run", () => {
  expect(framesOn({ isTTY: false, columns: 80 })).toEqual([]);
  expect(framesOn({ isTTY: true, columns: 80 }, 10)).toEqual([]);
});
