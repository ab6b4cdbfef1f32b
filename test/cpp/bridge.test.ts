import { expect, test } from "vitest";
import { changes, inC, inFunction, migrateText } from "./support.js";

const BRIDGE = { bridge: true, minLlvm: 13 };
const pointee = (pointer) => `${pointer}->getType()->getPointerElementType()`;
const inCFunction = (body) => inC(`void f(LLVMBuilderRef b, LLVMValueRef p) {\n${body}\n}\n`);

test.each([
  ["a load", inFunction, "B.CreateLoad(P);", `B.CreateLoad(${pointee("P")}, P);`],
  ["a GEP", inFunction, "B.CreateGEP(P, I);", `B.CreateGEP(${pointee("P")}, P, I);`],
  ["a call", inFunction, "B.CreateCall(P, {Q});", `B.CreateCall(cast<FunctionType>(${pointee("P")}), P, {Q});`],
  ["a conditional", inFunction, "B.CreateLoad(c ? P : Q);", `B.CreateLoad(${pointee("(c ? P : Q)")}, c ? P : Q);`],
  [
    "a pointer with a side effect",
    inFunction,
    "B.CreateLoad(next());",
    `Value *Ptr = next();\nB.CreateLoad(${pointee("Ptr")}, Ptr);`,
  ],
  [
    "a side effect that may not happen",
    inFunction,
    "use(c ? B.CreateLoad(next()) : Q);",
    `use(c ? [&](Value *Bridged) { return B.CreateLoad(${pointee("Bridged")}, Bridged); }(next()) : Q);`,
  ],
  ["C", inCFunction, 'LLVMBuildLoad(b, p, "");', 'LLVMBuildLoad2(b, LLVMGetElementType(LLVMTypeOf(p)), p, "");'],
])("bridges %s, and reports the query that it leaves", (_, wrap, before, after) => {
  const { text, manual } = migrateText(wrap(before), BRIDGE);
  expect(text).toBe(wrap(after));
  expect(manual).toMatchObject([{ rule: "pointee-query" }]);
  expect(migrateText(wrap(before), { minLlvm: 13 }).text).toBe(wrap(before));
});

changes(
  inFunction,
  [["prefers a proven type", "B.CreateLoad(B.CreateAlloca(T));", "B.CreateLoad(T, B.CreateAlloca(T));"]],
  BRIDGE,
);

test("leaves C in which a side effect could not be evaluated once", () => {
  const before = inCFunction('use(p ? LLVMBuildLoad(b, next(), "") : p);');
  const { text, manual } = migrateText(before, BRIDGE);
  expect(text).toBe(before);
  expect(manual).toMatchObject([{ rule: "load-type" }]);
});

test("a bridged site keeps its records, and is settled once its type can be proven", () => {
  const unknown = "if (c) A = Q;\n";
  const record = "Value *A = B.CreateBitCast(P, T->getPointerTo());\n";
  const bridged = migrateText(inFunction(`${record}${unknown}B.CreateLoad(A);`), BRIDGE).text;
  expect(migrateText(bridged).text).toBe(inFunction(`${record}${unknown}B.CreateLoad(${pointee("A")}, A);`));
  expect(migrateText(bridged.replace(unknown, "")).text).toBe(inFunction("B.CreateLoad(T, P);"));
});
