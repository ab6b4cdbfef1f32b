import fc from "fast-check";
import { expect, test } from "vitest";
import { irRules } from "../../rules/registry.generated.js";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { runPasses } from "../../src/engine/passes.js";
import { llAnalyser, moduleDocument } from "../../src/hosts/ll.js";
import { IrFile } from "../../src/ir/file.js";
import { FastPath } from "../../src/ir/pass/fast-path.js";
import { RULES } from "../../src/migrate.js";

const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 4000) };

/** With these, every line is lexed. */
const lexingRules = irRules.map((rule) => ({
  ...rule,
  visit: (...parts) => ({ ...rule.visit(...parts), plainLine: undefined }),
}));

function outcome(rules, text) {
  const engine = { analysers: [llAnalyser(rules)], rules: RULES };
  const { edits, findings } = runPasses({ path: "a.ll", text }, engine, DEFAULT_OPTIONS);
  return { edits, findings: findings.map(({ isFinal: _, ...finding }) => finding) };
}

const plainEdits = (line) =>
  new FastPath(new IrFile(moduleDocument(line)), irRules).codeEdits({ start: 0, end: line.length });

test("a line with simple pointers is plain", () => {
  expect(plainEdits("store <2 x i8>** %a, %T addrspace(3)* %b")).toEqual([
    { start: 6, end: 16, text: "ptr" },
    { start: 21, end: 37, text: "ptr addrspace(3)" },
  ]);
});

const ruleWords = irRules.flatMap(({ words = [] }) => [...words]);

test.each(ruleWords.filter((word) => !/^(?:call|invoke|bitcast)$/.test(word)))("%s is left to its rule", (word) => {
  expect(plainEdits(`${word} i8* %p`)).toBeUndefined();
});

const simple =
  "i8*|i8 *|i8 addrspace(1) *|i32**|float*|%T*|%struct.a*|<2 x i8>*|[2 x %T]*|i8 addrspace(1)*|i8 addrspace(0)*|i8 addrspace(2)**";
const others = `%v =|%v|@f|@f(|(|)|,|,|<2 x|>|[2 x|]|{|}|*|i32|i32 0|0|-1|to|ptr|void|inbounds|volatile|addrspace(1)|undef|:|;
|[[A]]|[[A:%.*]]|[[A:.*]]|{{.*}}|{{|}}|[[|]]|%scevgep|MayAlias:|@llvm.memcpy.p0i8(|@llvm.trap(|@llvm.arm.ldrex(|store|define|\r|\n`;
const piece = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...simple.split("|")) },
  { weight: 4, arbitrary: fc.constantFrom(...others.split("|")) },
  fc.constantFrom(...ruleWords),
);
const line = fc.array(fc.tuple(fc.constantFrom(" ", " ", " ", " ", ""), piece), { maxLength: 6 });
const label = fc.constantFrom("", "", "; CHECK:", "; CHECK:", "; CHECK-NOT:", ";");
const command = fc.constantFrom("opt -S", "opt -S -instcombine", "opt -S -loop-reduce", "llc", "not llvm-as");

test("plain lines come out as they do when lexed", () => {
  const property = fc.property(command, label, line, (tool, start, pieces) => {
    const text = `; RUN: ${tool} %s | FileCheck %s\n${start}${pieces.flat().join("")}\n`;
    expect(outcome(irRules, text)).toEqual(outcome(lexingRules, text));
  });
  fc.assert(property, settings);
}, 3_600_000);
