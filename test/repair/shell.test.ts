import { expect, test } from "vitest";
import { parseCommandLine } from "../../src/repair/lit/shell.js";

const spelled = (line) =>
  parseCommandLine(line).map((pipeline) =>
    pipeline.map(({ words, redirections }) => [...words, ...redirections.map((one) => Object.values(one).join(""))]),
  );

test.each([
  [
    "opt -S <%s | FileCheck %s",
    [
      [
        ["opt", "-S", "0<%s"],
        ["FileCheck", "%s"],
      ],
    ],
  ],
  [String.raw`opt -passes='a<b>;c' "-x=\"$" a\ b # why`, [[["opt", "-passes=a<b>;c", '-x="$', "a b"]]]],
  [
    "opt 2>&1 >/dev/null|count 0",
    [
      [
        ["opt", "2>&1", "1>/dev/null"],
        ["count", "0"],
      ],
    ],
  ],
  ["opt >> %t && llc -O2 2> %t; opt &> %t", [[["opt", "1>>%t"]], [["llc", "-O2", "2>%t"]], [["opt", "1>%t", "2>&1"]]]],
  ["opt |& FileCheck", [[["opt", "2>&1"], ["FileCheck"]]]],
  ["", []],
])("%s", (line, expected) => {
  expect(spelled(line)).toEqual(expected);
});

test.each([
  "opt $X",
  'opt "$(x)"',
  "opt `x`",
  "opt || opt",
  "opt &",
  "(opt)",
  "opt 'open",
  "opt <<EOF",
  "opt |",
  "| opt",
])("%s is refused", (line) => {
  expect(() => parseCommandLine(line)).toThrow(/only a shell|missing/);
});
