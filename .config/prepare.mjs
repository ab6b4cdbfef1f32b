// Builds dist/ when npm installs or packs a checkout. pre-commit and `npm install -g <git URL>` run
// this without the development dependencies, so it installs them itself.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
// npm drops the grammar where its native part does not compile, but the build needs its WebAssembly.
const BUILD_TOOLS = ["esbuild", "typescript", "@types/node", "tree-sitter-cpp"];

function node(args) {
  // pre-commit takes all that `npm pack` prints on stdout for the tarball's name.
  const { status, error } = spawnSync(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

if (BUILD_TOOLS.some((name) => !existsSync(`${root}/node_modules/${name}`))) {
  // The outer npm passes its own flags on in the environment; these override them.
  const here = [`--prefix=${root}`, "--global=false", "--location=project", "--dry-run=false"];
  const everything = ["--include=dev", "--include=optional", "--no-save", "--ignore-scripts"];
  node([process.env.npm_execpath, "install", ...here, ...everything, "--no-audit", "--no-fund"]);
}
node([".config/build.mjs"]);
