import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { placesOf } from "../../src/trace/places.js";
import { sitesIn } from "../../src/trace/sites.js";
import { folder } from "../support/command.js";

export const TRACE_CLI = fileURLToPath(new URL("../../dist/trace.cjs", import.meta.url));

/** A scratch checkout in which `opaquify-trace` can be run. */
export function checkout(files = {}) {
  const dir = folder(files);
  const trace = (args, options = {}) => dir.opaquify(args, { cli: TRACE_CLI, ...options });
  return {
    ...dir,
    trace,
    record: (out, script, options = {}) => trace(["record", "--out", out, "--", "sh", "-ec", script], options),
    sites: (name) => JSON.parse(dir.read(name)).sites,
  };
}

/** The trace of sources in which a comment `// saw: i32 | i64` gives the types of the site on its line. */
export function traceOf(files) {
  const sites = Object.entries(typeof files === "string" ? { "emit.cpp": files } : files).flatMap(([path, text]) =>
    placesOf(path, { text, readable: (piece) => piece }, sitesIn(path, text)).map((place) => ({
      ...place,
      types: /\/\/ saw: (.*)/.exec(text.split("\n")[place.line - 1])?.[1].split(" | ") ?? [],
    })),
  );
  expect(sites).not.toEqual([]);
  return { passed: true, sites };
}
