import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/build.ts"],
    // Tests start real processes and servers; the timeouts only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
