import { buildSync } from "esbuild";
import writeRegistry from "./registry.mjs";

writeRegistry();
buildSync({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  external: ["tree-sitter", "tree-sitter-cpp", "ts-morph"],
  // The parsers are loaded on first use through createRequire(import.meta.url).
  define: { "import.meta.url": "importMetaUrl" },
  banner: {
    js: '#!/usr/bin/env node\n"use strict";const importMetaUrl = require("node:url").pathToFileURL(__filename).href;',
  },
});
