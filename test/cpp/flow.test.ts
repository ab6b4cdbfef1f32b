import { describe, expect, test } from "vitest";
import { inFile, inFunction, migrateText } from "./support.js";

const to = (type, value = "Q") => `B.CreateIntToPtr(${value}, ${type}->getPointerTo())`;
const LOAD = "B.CreateLoad(P);";

const NO_CARRIERS = { ignore: ["carry-local", "carry-member", "carry-parameter"] };

/** The type that the last load of a text gets from what is there, or undefined if it is left to a person. */
function loadedType(text) {
  const result = migrateText(text, NO_CARRIERS);
  const type = [...result.text.matchAll(/CreateLoad\((?:(.*), )?[\w>.[\]-]+\);/g)].at(-1)[1];
  expect(result.manual.length > 0).toBe(type === undefined);
  return type;
}

function table(wrap, rows) {
  test.each(rows)("%s", (_, text, type) => expect(loadedType(wrap(text))).toBe(type));
}

describe("branches", () =>
  table(inFunction, [
    ["the last assignment wins", `P = ${to("T")}; P = ${to("U")}; ${LOAD}`, "U"],
    ["both arms agree", `if (c) P = ${to("T")}; else P = ${to("T", "I")}; ${LOAD}`, "T"],
    ["the arms disagree", `if (c) P = ${to("T")}; else P = ${to("U")}; ${LOAD}`, undefined],
    ["one arm only", `if (c) P = ${to("T")}; ${LOAD}`, undefined],
    ["the other arm does not count", `P = ${to("T")}; if (c) P = ${to("U")}; else ${LOAD}`, "T"],
    ["nor hide what came before", `if (c) P = ${to("U")}; else ${LOAD}`, undefined],
    ["an arm that returns", `P = ${to("T")}; if (c) { P = ${to("U")}; return; } ${LOAD}`, "T"],
    ["a short circuit", `P = ${to("T")}; c && (P = ${to("U")}); ${LOAD}`, undefined],
    ["a conditional", `P = c ? ${to("T")} : nullptr; ${LOAD}`, "T"],
    ["another case", `P = ${to("T")}; switch (n) { case 1: P = ${to("U")}; break; case 2: ${LOAD} }`, "T"],
    ["a case that falls through", `P = ${to("T")}; switch (n) { case 1: P = ${to("U")}; case 2: ${LOAD} }`, undefined],
    ["every case", `switch (n) { case 1: P = ${to("T")}; break; default: P = ${to("T")}; } ${LOAD}`, "T"],
    ["no default", `switch (n) { case 1: P = ${to("T")}; break; } ${LOAD}`, undefined],
    ["a goto past it", `if (c) goto out; P = ${to("T")}; out: ${LOAD}`, undefined],
    ["a shadow", `P = ${to("T")}; { Value *P = ${to("U")}; use(P); } ${LOAD}`, "T"],
    ["#if branches that disagree", `\n#ifdef A\nP = ${to("T")};\n#else\nP = ${to("U")};\n#endif\n${LOAD}`, undefined],
    [
      "a branch for an old release",
      `P = ${to("T")};\n#if LLVM_VERSION_MAJOR < 9\nP = ${to("U")};\n#endif\n${LOAD}`,
      "T",
    ],
  ]));

describe("loops", () =>
  table(inFunction, [
    ["a cursor", `P = ${to("T")}; while (c) { P = B.CreateGEP(P, I); ${LOAD} }`, "T"],
    ["a later assignment comes round", `P = ${to("T")}; while (c) { ${LOAD} P = ${to("U")}; }`, undefined],
    ["so does one before a goto", `P = ${to("T")}; again: ${LOAD} P = ${to("U")}; goto again;`, undefined],
    ["and one in a macro's loop", `P = ${to("T")}; FOR_EACH(x) { ${LOAD} P = ${to("U")}; }`, undefined],
    [
      "a break on the way to a return",
      `P = ${to("T")}; while (c) { P = ${to("U")}; if (n) break; return; } ${LOAD}`,
      undefined,
    ],
    ["gotos that overlap", `P = ${to("T")}; a: ${LOAD} b: if (c) goto a; P = ${to("U")}; goto b;`, undefined],
    [
      "a throw that is caught",
      `P = ${to("T")}; try { if (c) { P = ${to("U")}; throw 1; } } catch (...) {} ${LOAD}`,
      undefined,
    ],
    ["a break in a macro", `P = ${to("T")}; while (c) { P = ${to("U")}; BAIL; return; } ${LOAD}`, undefined],
    ["a chain of loads", `P = ${to("T->getPointerTo()")}; while (c) P = B.CreateLoad(P);`, undefined],
    ["a type of this iteration", `while (c) { Type *E = next(); P = ${to("E")}; ${LOAD} }`, "E"],
    [
      "a type of an earlier one",
      `P = nullptr; while (c) { Type *E = next(); if (n) P = ${to("E")}; ${LOAD} }`,
      undefined,
    ],
  ]));

describe("writes out of sight", () =>
  table(inFunction, [
    ["an address that escapes", `keep(&P); P = ${to("T")}; run(); ${LOAD}`, undefined],
    ["a reference in braces", `P = ${to("T")}; Value *&R{P}; R = Q; ${LOAD}`, undefined],
    ["a reference in parentheses", `P = ${to("T")}; Value *&R(P); R = Q; ${LOAD}`, undefined],
    ["a capture under another name", `P = ${to("T")}; auto g = [&R = P, Q] { R = Q; }; g(); ${LOAD}`, undefined],
    ["an arm that is assigned to", `P = ${to("T")}; (c ? P : I) = Q; ${LOAD}`, undefined],
    ["an object that may keep a reference", `Guard G(P); P = ${to("T")}; G.reset(); ${LOAD}`, undefined],
    ["a method that only sounds like the builder's", `P = ${to("T")}; H.CreateThing(P); ${LOAD}`, undefined],
    ["a change of type in place", `P = ${to("T")}; P->mutateType(U); ${LOAD}`, undefined],
    ["a static from an earlier call", `{ static Value *P = ${to("T")}; ${LOAD} }`, undefined],
    [
      "a capture from an earlier call",
      `Value *L = nullptr; auto g = [&](Type *E) { if (!L) L = ${to("E")}; B.CreateLoad(L); }; g(T); g(U);`,
      undefined,
    ],
    ["a reference", `Value *&R = P; P = ${to("T")}; R = Q; ${LOAD}`, undefined],
    ["a function that may take a reference", `P = ${to("T")}; adjust(P); ${LOAD}`, undefined],
    ["one of LLVM's does not", `P = ${to("T")}; B.CreateStore(I, P); ${LOAD}`, "T"],
    ["a lambda that assigns", `auto g = [&] { P = Q; }; P = ${to("T")}; g(); ${LOAD}`, undefined],
    ["a lambda that runs later", `P = ${to("T")}; auto g = [&] { ${LOAD} }; P = ${to("U")}; g();`, undefined],
    ["a macro that assigns", `\n#define RESET() P = Q\nP = ${to("T")}; RESET(); ${LOAD}`, undefined],
    ["an element", `Value *V[2]; V[0] = ${to("T")}; V[1] = ${to("U")}; B.CreateLoad(V[0]);`, "T"],
    ["an element at any index", `Value *V[2]; V[0] = ${to("T")}; V[n] = ${to("U")}; B.CreateLoad(V[0]);`, undefined],
  ]));

describe("an expression is used again only if it still means the same", () =>
  table(inFunction, [
    ["its variable was reassigned", `P = ${to("T")}; T = U; ${LOAD}`, undefined],
    ["it is rebuilt instead", `Type *E = B.getFloatTy(); P = ${to("E")}; E = U; use(E); ${LOAD}`, "B.getFloatTy()"],
    ["it is out of scope", `{ Type *E = next(); P = ${to("E")}; } ${LOAD}`, undefined],
    ["it is shadowed", `P = ${to("T")}; { Type *T = U; ${LOAD} }`, undefined],
    ["it has a side effect", `P = ${to("next()")}; ${LOAD}`, undefined],
    ["it is read through a pointer", `Type **E = list(); P = ${to("(*E)")}; *E = U; ${LOAD}`, undefined],
    ["its value was deleted", `P = ${to("I->getType()")}; delete I; ${LOAD}`, undefined],
    ["it is not captured", `P = ${to("T")}; auto g = [&B, P] { ${LOAD} };`, undefined],
    ["its object was changed", `Layout *L = get(); P = ${to("L->getElement()")}; L->advance(); ${LOAD}`, undefined],
    ["a getter that a call in between may affect", `P = ${to("getCurrent()")}; advance(); ${LOAD}`, undefined],
    ["an accessor of a changed variable", `P = ${to("I->getType()")}; I = Q; ${LOAD}`, undefined],
  ]));

describe("members and helpers", () => {
  const type = (first, second) =>
    `struct S { IRBuilder<> B; Value *P; Value *Q;\nvoid a() { P = ${to(first)}; }\nvoid b() { P = ${to(second)}; }\nvoid c() { ${LOAD} } S(); };`;
  const helper = (head, first, second) =>
    `${head} void g(IRBuilder<> &B, Value *P) { ${LOAD} }\nvoid f(IRBuilder<> &B, Value *Q) { g(B, ${to(first)}); g(B, ${to(second)}); }`;
  const [BYTE, WORD] = ["B.getInt8Ty()", "B.getInt32Ty()"];
  table(inFile, [
    ["every assignment agrees", type(BYTE, BYTE), BYTE],
    ["two disagree", type(BYTE, WORD), undefined],
    ["every caller agrees", helper("static", BYTE, BYTE), BYTE],
    ["two callers disagree", helper("static", BYTE, WORD), undefined],
    ["no other file of the checkout calls it", helper("", BYTE, BYTE), BYTE],
    ["its address is taken", `${helper("static", BYTE, BYTE)}\nauto *h = g;`, undefined],
    [
      "a returned value",
      `Value *as(IRBuilder<> &B, Value *Q, Type *E) { return ${to("E")}; }\nvoid f(IRBuilder<> &B, Type *T) { Value *P = as(B, get(), T); ${LOAD} }`,
      "T",
    ],
    [
      "a type that is passed along",
      `static void g(IRBuilder<> &B, Value *P, Type *E) { ${LOAD} }\nvoid f(IRBuilder<> &B, Value *Q, Type *T) { g(B, ${to("T")}, T); }`,
      "E",
    ],
    [
      "a virtual function",
      `struct S { IRBuilder<> B; virtual Value *as(Value *Q) { return ${to(BYTE)}; } void f() { Value *P = as(get()); ${LOAD} } };\nstruct D : S { Value *as(Value *Q) { return ${to(WORD)}; } };`,
      undefined,
    ],
    [
      "a member that a call in between writes",
      `struct S { IRBuilder<> B; Type *T; S(); void next() { T = get(); } void step() { next(); } void f(Value *Q) { Value *P = ${to("T")}; step(); ${LOAD} } };`,
      undefined,
    ],
    [
      "a member that it does not",
      `struct S { IRBuilder<> B; Type *T; S(); void next() { T = get(); } void step() {} void f(Value *Q) { Value *P = ${to("T")}; step(); ${LOAD} } };`,
      "T",
    ],
    [
      "a struct that is overwritten",
      `struct S { S(); Value *P; };\nvoid f(IRBuilder<> &B, S s, S o, Value *Q) { o.P = Q; s.P = ${to(BYTE)}; s = o; B.CreateLoad(s.P); }`,
      undefined,
    ],
    [
      "a global that another file defines",
      `extern Value *P;\nvoid a(IRBuilder<> &B, Value *Q) { P = ${to(BYTE)}; }\nvoid f(IRBuilder<> &B) { ${LOAD} }`,
      undefined,
    ],
    [
      "a union",
      `union S { Value *P, *R; };\nvoid f(IRBuilder<> &B, S &s, Value *Q) { s.P = ${to(BYTE)}; s.R = Q; B.CreateLoad(s.P); }`,
      undefined,
    ],
    [
      "a getter that hands out a reference",
      `struct S { S(); IRBuilder<> B; Value *P; Value *&slot() { return P; } void a(Value *Q) { P = ${to(BYTE)}; } void f() { ${LOAD} } void b(Value *Q) { slot() = Q; } };`,
      undefined,
    ],
    [
      "a member that its constructor changes",
      `struct S { Type *E; Value *P; S(IRBuilder<> &B, Value *Q) { E = first(); P = ${to("E")}; E = second(); } void f(IRBuilder<> &B) { ${LOAD} } };`,
      undefined,
    ],
    [
      "a global that a callback may set",
      `Type *E; void set(Type *T) { E = T; }\nvoid f(IRBuilder<> &B, Value *Q, Callback g) { Value *P = ${to("E")}; g(); ${LOAD} }`,
      undefined,
    ],
    [
      "an overload without a body",
      `Value *as(IRBuilder<> &B, double); Value *as(IRBuilder<> &B, int Q) { return ${to(BYTE)}; }\nvoid f(IRBuilder<> &B) { Value *P = as(B, 1.0); ${LOAD} }`,
      undefined,
    ],
    [
      "a namesake in another namespace",
      `namespace a { Value *as(IRBuilder<> &B) { return ${to(BYTE)}; } }\nvoid f(IRBuilder<> &B) { Value *P = b::as(B); ${LOAD} }`,
      undefined,
    ],
    [
      "a name that is out of scope",
      `namespace a { Type *const E = next(); Value *as(IRBuilder<> &B) { return ${to("E")}; } }\nvoid f(IRBuilder<> &B) { Value *P = a::as(B); ${LOAD} }`,
      undefined,
    ],
    [
      "a struct that a list fills",
      `struct S { Value *P; };\nvoid a(IRBuilder<> &B, S &s, Value *Q) { s.P = ${to(BYTE)}; S t = {Q}; }\nvoid f(IRBuilder<> &B, S &s) { B.CreateLoad(s.P); }`,
      undefined,
    ],
  ]);

  test("sites with one cause point to one place", () => {
    const text = `static void g(IRBuilder<> &B, Value *P) {\n${LOAD}\nB.CreateGEP(P, P);\n}\nvoid f(IRBuilder<> &B, Value *Q) { g(B, ${to(BYTE)}); g(B, ${to(WORD)}); }`;
    const reasons = migrateText(inFile(text), NO_CARRIERS).manual.map(({ message }) => message.replace(/.*?: /, ""));
    expect(reasons).toEqual(
      Array(2).fill(
        "`P` is a parameter of `g`; its callers pass different types, and the rule carry-parameter is turned off (line 3).",
      ),
    );
  });
});

test("a chain of assignments longer than the stack is deep", () => {
  const chain = Array.from({ length: 3000 }, (_, index) => `Value *V${index + 1} = V${index};`).join("\n");
  expect(loadedType(inFunction(`Value *V0 = ${to("T")};\n${chain}\nB.CreateLoad(V3000);`))).toBe("T");
});

describe("expressions that are easy to misread", () =>
  table(inFunction, [
    ["a write between < and >=", `P = ${to("T")}; if (c && n < f(P = Q) && f(n) >= n) n++; ${LOAD}`, undefined],
    ["a comma between < and > in a call", `P = ${to("T")}; f(n < 1, P = Q, n > 2); ${LOAD}`, undefined],
    ["a conversion to a built-in type", `P = ${to("T")}; B.CreateStore(B.getInt32(unsigned(n)), P); ${LOAD}`, "T"],
    [
      "a character as an index",
      `Value *Ps[50]; Ps[0] = ${to("T")}; Ps[48] = ${to("U")}; P = Ps['0']; ${LOAD}`,
      undefined,
    ],
  ]));
