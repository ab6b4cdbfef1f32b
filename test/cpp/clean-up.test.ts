// A clean-up removes what this run made pointless, and nothing that was so before.
import { describe, expect, test } from "vitest";
import { changes, inFunction, migrateText } from "./support.js";

const cast = (value) => `B.CreateBitCast(${value}, B.getInt8PtrTy())`;
const TYPED = "B.getContext().supportsTypedPointers()";

describe("unused-local", () => {
  const row = "Type *Row = ArrayType::get(T, 4);\n";
  const [before, after] = ["B.CreateAlloca(Row->getPointerTo());", "B.CreateAlloca(B.getPtrTy());"];
  changes(inFunction, [
    ["removes a local whose last use went", row + before, after],
    [
      "removes the local that only it used",
      `Type *Cell = B.getInt8Ty();\n${row.replace("(T", "(Cell")}${before}`,
      after,
    ],
    ["keeps a side effect", `Type *Row = lower(n++);\n${before}`, `lower(n++);\n${after}`],
    ["leaves one with another use", `${row}${before}\nB.CreateAlloca(Row);`, `${row}${after}\nB.CreateAlloca(Row);`],
    [
      "leaves one that another #if branch uses",
      `${row}${before}\n#ifdef DUMP\nRow->dump();\n#endif`,
      `${row}${after}\n#ifdef DUMP\nRow->dump();\n#endif`,
    ],
    ["leaves one that was unused before", `Type *Spare = U;\n${row}${before}`, `Type *Spare = U;\n${after}`],
  ]);
  changes(inFunction, [["can be turned off", row + before, row + after]], { ignore: ["unused-local"] });
});

describe("dead-store", () => {
  const [use, write] = ["B.CreateAlloca(T);\n", "T = U->getPointerTo();\n"];
  const [before, after] = ["B.CreateStore(Q, B.CreateBitCast(P, T));", "B.CreateStore(Q, P);"];
  const opaque = "T = B.getPtrTy();\n";
  changes(inFunction, [
    ["removes an assignment that served only a cast", use + write + before, use + after],
    ["leaves one that is read later", `${write}${before}\n${use}`, `${opaque}${after}\n${use}`],
    [
      "leaves one that the next turn of a loop reads",
      `while (n--) {\n${use}${write}${before}\n}`,
      `while (n--) {\n${use}${opaque}${after}\n}`,
    ],
    [
      "leaves one that was dead before",
      `B.CreateAlloca(U);\nU = T;\nB.CreateStore(Q, ${cast("P")});`,
      `B.CreateAlloca(U);\nU = T;\n${after}`,
    ],
  ]);
  changes(inFunction, [["can be turned off", use + write + before, use + opaque + after]], { ignore: ["dead-store"] });
});

describe("needless-alias", () => {
  const [before, after] = [`Value *Bytes = ${cast("P")};\n`, "Value *Bytes = P;\n"];
  const use = "B.CreateStore(Q, Bytes);";
  const stays = (title, rest) => [`leaves ${title}`, before + rest, after + rest];
  changes(inFunction, [
    ["replaces every use", `${before}${use}\n${use}`, "B.CreateStore(Q, P);\nB.CreateStore(Q, P);"],
    [
      "follows an alias of an alias",
      `${before}Value *Again = ${cast("Bytes")};\nB.CreateStore(Q, Again);`,
      "B.CreateStore(Q, P);",
    ],
    stays("a copy whose original changes", `P = I;\n${use}\nB.CreateStore(Q, P);`),
    stays("a copy that changes", `if (c) Bytes = I;\n${use}\nB.CreateStore(Q, P);`),
    stays("a copy whose address is taken", `update(&Bytes);\n${use}`),
    stays(
      "a copy that is used where the original's name is hidden",
      `for (Value *P : values()) B.CreateStore(P, Bytes);`,
    ),
    [
      "leaves an alias that the author wrote",
      `${after}B.CreateStore(${cast("Q")}, Bytes);`,
      `${after}B.CreateStore(Q, Bytes);`,
    ],
  ]);
  changes(inFunction, [stays("it if turned off", use)], { ignore: ["needless-alias"] });
});

describe("constant-condition", () => {
  changes(inFunction, [
    ["keeps the branch that is taken", `if (${TYPED})\n  typed();\nelse\n  opaque();`, "opaque();"],
    ["removes a branch that is never taken", `if (${TYPED}) {\n  typed();\n}\nrest();`, "rest();"],
    ["sees through a negation", `if (!${TYPED})\n  opaque();\nrest();`, "opaque();\nrest();"],
    ["drops an operand that decides nothing", `if (c || ${TYPED})\n  rest();`, "if (c)\n  rest();"],
    ["chooses an arm of ?:", `use(${TYPED} ? P : Q);`, "use(Q);"],
    ["removes an assertion that always holds", `assert(!${TYPED});\nrest();`, "rest();"],
    ["leaves an operand with a side effect", `if (next() && ${TYPED})\n  typed();`, "if (next() && false)\n  typed();"],
    [
      "leaves a constant that the author wrote",
      `if (false)\n  B.CreateStore(Q, ${cast("P")});`,
      "if (false)\n  B.CreateStore(Q, P);",
    ],
  ]);
  changes(inFunction, [["can be turned off", `if (${TYPED})\n  typed();`, "if (false)\n  typed();"]], {
    ignore: ["constant-condition"],
  });
});

describe("empty-branch", () => {
  const [recast, use] = [`P = ${cast("P")};`, "B.CreateStore(Q, P);"];
  changes(inFunction, [
    ["removes an if", `if (c)\n  ${recast}\n${use}`, use],
    ["removes an if with braces", `if (c) {\n  ${recast}\n}\n${use}`, use],
    ["removes an else", `if (c)\n  rest();\nelse\n  ${recast}\n${use}`, `if (c)\n  rest();\n${use}`],
    [
      "turns the condition round for an else",
      `if (c)\n  ${recast}\nelse\n  rest();\n${use}`,
      `if (!c)\n  rest();\n${use}`,
    ],
    [
      "leaves a branch with more to do",
      `if (c) {\n  ${recast}\n  rest();\n}\n${use}`,
      `if (c) {\n  rest();\n}\n${use}`,
    ],
    ["leaves a branch that was empty before", `if (c) {\n}\n${recast}\n${use}`, `if (c) {\n}\n${use}`],
    [
      "leaves a condition with a side effect",
      `if (next())\n  ${recast}\n${use}`,
      `if (next())\n  P = B.CreateBitCast(P, B.getPtrTy());\n${use}`,
      "but stays",
    ],
  ]);
});

describe("many clean-ups in one function", () => {
  const numbers = Array.from({ length: 60 }, (_, index) => index);

  test("copies that do not depend on one another all go", () => {
    const arm = (n) => `if (n == ${n}) {\n  V = B.CreateBitCast(P, T->getPointerTo());\n  B.CreateStore(Q, V);\n}`;
    const { text } = migrateText(inFunction(`Value *V;\n${numbers.map(arm).join("\n")}`));
    expect(text.match(/CreateStore\(Q, P\)/g)).toHaveLength(60);
    expect(text).not.toMatch(/\bV\b/);
  });

  test("a chain that is too long to finish is still migrated", () => {
    const link = (n) => `Value *V${n + 1} = B.CreateBitCast(V${n}, T->getPointerTo());`;
    const { text } = migrateText(inFunction(`Value *V0 = P;\n${numbers.map(link).join("\n")}\nB.CreateStore(Q, V60);`));
    expect(text).not.toContain("CreateBitCast");
  });
});
