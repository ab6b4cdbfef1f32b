// Generated inputs at a usual size and at several times that size.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { count, duration, factor, memory, table } from "./format.mjs";
import { execute, executeWithMemory, median, opaquify } from "./measure.mjs";

const repeat = (times, text) => Array.from({ length: times }, (_, index) => text(index)).join("");

const CPP_HEAD = '#include "llvm/IR/IRBuilder.h"\nusing namespace llvm;\n';

const cppSteps = (i) => `  Value *Words${i} = B.CreateBitCast(P, B.getInt32Ty()->getPointerTo());
  Value *Slot${i} = B.CreateGEP(Words${i}, Index);
  B.CreateStore(B.CreateLoad(Slot${i}), P);
`;
const cppFunction = (name, body) => `void ${name}(IRBuilder<> &B, Value *P, Value *Index) {\n${body}}\n`;
const cppFile = (functions) => CPP_HEAD + repeat(functions, (i) => cppFunction(`emit${i}`, cppSteps(i)));

const irSteps = (i) => `; CHECK: load i32, i32 addrspace(1)* [[SLOT${i}:%.*]]
  %slot${i} = getelementptr i32, i32 addrspace(1)* %p, i64 ${i}
  %word${i} = load i32, i32 addrspace(1)* %slot${i}
`;
const irFunction = (name, body) => `define void @${name}(i32 addrspace(1)* %p) {\n${body}  ret void\n}\n`;
const irFile = (functions) => repeat(functions, (i) => irFunction(`f${i}`, irSteps(i)));

function manyFiles(files) {
  const entries = Array.from({ length: files }, (_, i) => {
    const stem = `${Math.floor(i / 100)}/${i}`;
    return i % 4 === 0 ? [`${stem}.cpp`, cppFile(3)] : [`${stem}.ll`, irFile(20)];
  });
  return Object.fromEntries(entries);
}

/** Every load's type is recorded only at the head of the chain. */
function chain(links) {
  const head = "  Value *V0 = B.CreateBitCast(P, B.getInt32Ty()->getPointerTo());\n";
  const link = (i) => `  Value *V${i + 1} = V${i};\n  B.CreateStore(B.CreateLoad(V${i + 1}), P);\n`;
  return { "chain.cpp": CPP_HEAD + cppFunction("emit", head + repeat(links, link)) };
}

/** Each class has a header and a source, and every source sees all classes through one header. */
function umbrella(classes) {
  const header = (i) => `#pragma once\n${CPP_HEAD}class Emitter${i} {
public:
  void begin(IRBuilder<> &B, Value *P);
  Value *read(IRBuilder<> &B);

private:
  Value *Slot;
};
`;
  const source = (i) => `#include "all.h"
void Emitter${i}::begin(IRBuilder<> &B, Value *P) { Slot = B.CreateBitCast(P, B.getInt32Ty()->getPointerTo()); }
Value *Emitter${i}::read(IRBuilder<> &B) { return B.CreateLoad(Slot); }
`;
  const files = { "opaquify.json": "{}", "all.h": repeat(classes, (i) => `#include "emitter${i}.h"\n`) };
  for (let i = 0; i < classes; i++)
    Object.assign(files, { [`emitter${i}.h`]: header(i), [`emitter${i}.cpp`]: source(i) });
  return files;
}

/** Every arm assigns and loads the same variable. */
function elseIfChain(arms) {
  const arm = (i) => `if (Kind == ${i}) {
    V = B.CreateBitCast(P, B.getIntNTy(${i + 1})->getPointerTo());
    B.CreateStore(B.CreateLoad(V), P);
  } else `;
  return {
    "arms.cpp": `${CPP_HEAD}void emit(IRBuilder<> &B, Value *P, int Kind) {\n  Value *V;\n  ${repeat(arms, arm)}{\n  }\n}\n`,
  };
}

const SHAPES = {
  files: { label: "Files, C++ and IR", usual: 1000, make: manyFiles },
  "cpp-file": { label: "Functions in one C++ file", usual: 500, make: (n) => ({ "big.cpp": cppFile(n) }) },
  "ir-file": { label: "Functions in one IR file", usual: 10_000, make: (n) => ({ "big.ll": irFile(n) }) },
  "cpp-function": {
    label: "Loads in one C++ function",
    usual: 300,
    make: (n) => ({ "long.cpp": CPP_HEAD + cppFunction("emit", repeat(n, cppSteps)) }),
  },
  "ir-function": {
    label: "Loads in one IR function",
    usual: 10_000,
    make: (n) => ({ "long.ll": irFunction("f", repeat(n, irSteps)) }),
  },
  chain: { label: "Assignments in one C++ chain", usual: 300, make: chain },
  umbrella: { label: "Classes behind one umbrella header", usual: 100, times: 4, make: umbrella },
  "else-if": { label: "Arms of one `else if` chain", usual: 100, times: 4, make: elseIfChain },
};

function measure(folder, files, runs) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  // This run warms the cache, and shows that the larger input is not fast because the tool gave up.
  const { summary } = JSON.parse(execute(opaquify(folder, "--format", "json"), "pipe").stdout);
  const results = Array.from({ length: runs }, () => executeWithMemory(opaquify(folder)));
  const typical = (field) => median(results.map((result) => result[field]));
  return { fixed: summary.fixed, seconds: typical("seconds"), megabytes: typical("megabytes") };
}

function growthRow(name, { label, usual, times = 10, make }, { scratch, runs }) {
  const [small, large] = [usual, usual * times].map((size) => ({
    size,
    ...measure(join(scratch, `${name}-${size}`), make(size), runs),
  }));
  const both = (field, format) => `${format(small[field])} → ${format(large[field])}`;
  const grown = (field, format) => `${both(field, format)} (**${factor(large[field] / small[field])}**)`;
  return [label, both("size", count), both("fixed", count), grown("seconds", duration), grown("megabytes", memory)];
}

export const GROWTH = Object.fromEntries(
  Object.entries(SHAPES).map(([name, shape]) => [name, (setting) => growthRow(name, shape, setting)]),
);

export function growthTable(rows) {
  return table(["What grows", "Size", "Fixed findings", "Time", "Peak memory"], rows);
}
