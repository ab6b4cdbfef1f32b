import { expect, test } from "vitest";
import { columnLimitFinder } from "../../src/run/column-limits.js";
import { folder } from "../support/command.js";

test("the nearest style file gives the width, or its parent's if it inherits", () => {
  const dir = folder({
    ".clang-format": "ColumnLimit: 100\n",
    "windows/_clang-format": Buffer.from("\ufeffBasedOnStyle: Microsoft\r\n", "utf16le"),
    "inherits/.clang-format": "BasedOnStyle: InheritParentConfig\n",
    "silent/.clang-format": "IndentWidth: 4\n",
    "unlimited/.clang-format": "ColumnLimit: 0\n",
    "odd/.clang-format/file": "",
  });
  const limitIn = columnLimitFinder();
  const names = ["lib/deep", "windows/lib", "inherits", "silent", "unlimited", "odd"];
  expect(names.map((name) => limitIn(dir.path(name)))).toEqual([100, 120, 100, undefined, 0, 100]);
});
