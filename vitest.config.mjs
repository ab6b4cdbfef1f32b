import { defineConfig } from "vitest/config";

const globalSetup = [".config/registry.mjs"];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          globalSetup,
          include: ["test/**/*.test.ts"],
          exclude: ["test/llvm/**", "test/install/**"],
          testTimeout: 60_000,
          chaiConfig: { truncateThreshold: 0 },
        },
      },
      { test: { name: "llvm", globalSetup, include: ["test/llvm/**/*.test.ts"], testTimeout: 300_000 } },
      { test: { name: "install", include: ["test/install/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 300_000 } },
    ],
  },
});
