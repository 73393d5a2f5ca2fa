import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import glob from "fast-glob";
import { defineConfig } from "vitest/config";

const TEST_FILES = "test/**/*.test.ts";

/** A file that imports one of these rigs needs a browser or services throughout. */
const HEAVY_RIG = /\/(browser|cluster)\.js";$/m;

const heavyFiles = () =>
  glob.sync(TEST_FILES).filter((path) => HEAVY_RIG.test(readFileSync(path, "utf8")));

// Tests reach only loopback, and Node reads this bundle at each of their many starts: 40 ms each.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig(({ mode }) => ({
  test: {
    include: [TEST_FILES],
    exclude: mode === "quick" ? heavyFiles() : [],
    env: { TEST_MODE: mode },
    globalSetup: ["test/support/build.ts"],
    setupFiles: ["test/support/each-file.ts"],
    // Loading the server takes a second, so a worker's files share modules, and none mocks one.
    isolate: false,
    // Tests often wait for another process. Vitest's default is a single worker on two cores.
    maxWorkers: availableParallelism() + 1,
    // Tests start real processes and servers; the timeouts only catch a hang.
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
}));
