import { describe, expect, test } from "vitest";
import { applyEdits } from "../../src/text/edits.js";
import { probingOf } from "../../src/trace/probing.js";
import { sitesIn } from "../../src/trace/sites.js";

/** The source with each probe shortened to its role, or the reason why its first site has none. */
function probed(text, path = "emit.cpp") {
  const probings = sitesIn(path, text).map((site, id) => probingOf(site, id, new Map([["PAIR", { isList: true }]])));
  if (typeof probings[0] === "string") return probings[0];
  const edits = probings.flat().sort((a, b) => a.start - b.start);
  return applyEdits(text, edits)
    .replace(/opaquify_at\(\d+, \w+, opaquify_(\w+)\) = /g, "<$1>")
    .replace(/opaquify_at_(\w+)\(\d+, \w+, opaquify_(\w+), /g, "<$2 $1>(");
}

test.each([
  ["B.CreateLoad(P);", "B.CreateLoad(<alone>P);"],
  ['B->CreateLoad(P, "x");', 'B->CreateLoad(<alone>P, "x");'],
  ["return CreateLoad(T, P);", "return CreateLoad(<first>T,<second> P);"],
  ["B.CreateGEP(P, {A, C});", "B.CreateGEP(<alone>P, {A, C});"],
  ["B.CreateGEP(nullptr, P, I);", "B.CreateGEP(nullptr,<alone> P, I);"],
  ["B.CreateLoad(get<0, 1>(X), P);", "B.CreateLoad(<first>get<0, 1>(X),<second> P);"],
  ["B.CreateGEP(a < b ? P : Q, c > d);", "B.CreateGEP(<first>a < b ? P : Q,<second> c > d);"],
  ["B.CreateCall({T, F}, Args);", "B.CreateCall({<first>T,<second> F}, Args);"],
  ["x = new llvm::LoadInst(T, P, N);", "x = new llvm::LoadInst(<first>T,<second> P, N);"],
  ["x = ::llvm::CallInst::Create(F);", "x = ::llvm::CallInst::Create(<alone>F);"],
  ["#define CALL(f, args) B.CreateCall(f, args)", "#define CALL(f, args) B.CreateCall(<alone>f, args)"],
  ["#define CALL(f, ...) B.CreateCall(f, ##__VA_ARGS__)", "#define CALL(f, ...) B.CreateCall(<alone>f, ##__VA_ARGS__)"],
  ["B.CreateGEP(\n#if NEW\nT,\n#endif\nP, I);", "B.CreateGEP(<first_if_type>\n#if NEW\nT,<second>\n#endif\nP, I);"],
  [
    "B.CreateLoad(\n#if NEW\nT\n#else\nU\n#endif\n, P);",
    "B.CreateLoad(<first>\n#if NEW\nT\n#else\nU\n#endif\n,<second> P);",
  ],
  [
    "#if NEW\nB.CreateLoad(T,\n#else\nB.CreateLoad(\n#endif\nP);",
    "#if NEW\nB.CreateLoad(<first>T,<second>\n#else\nB.CreateLoad(<alone>\n#endif\nP);",
  ],
  ['LLVMBuildLoad(b, f(x, y), "");', 'LLVMBuildLoad(b,<alone value>( f(x, y)), "");'],
  ["LLVMConstGEP2(t, p, i, 2);", "LLVMConstGEP2(<first type>(t),<second value>( p), i, 2);"],
  ["B.CreateLoad(Args...);", "a macro or a pack gives its operands"],
  ['LLVMBuildLoad2(b, PAIR(p), "");', "a macro or a pack gives its operands"],
  ['LLVMBuildLoad(b,\n#if A\np\n#else\nq\n#endif\n, "");', "an #if splits its operands"],
  ["BUILD(LLVMBuildLoad, p);", "it is not called here with its arguments"],
  ["BUILD(CreateLoad, p);", "it is not called here with its arguments"],
])("probes %j", (source, expected) => expect(probed(source)).toBe(expected));

test.each([
  "LoadInst *CreateLoad(Value *P);",
  "llvm::Value *Builder::CreateGEP(Value *P, Value *I) { return P; }",
  "EXPORT(Value) CreateCall(Value *F) { return F; }",
  "LLVMValueRef LLVMBuildLoad(LLVMBuilderRef, LLVMValueRef, const char *);",
  "#define LLVMBuildLoad(b, p, n) load(b, p)",
  "using IRBuilder<>::CreateLoad;",
  'auto *L = cast<LoadInst>(V); BinaryOperator::Create(A, B); Rpc.CreateCall(); Rpc.CreateCall("ping", 1);',
  '// B.CreateLoad(P)\nconst char *S = "B.CreateLoad(P)";',
])("finds no site in %j", (source) => expect(sitesIn("emit.cpp", source)).toEqual([]));

test("a C file has no sites of the C++ API", () => {
  expect(sitesIn("emit.c", "table->CreateCall(f, x);")).toEqual([]);
});

describe("the function of a site", () => {
  const owners = (text) => sitesIn("emit.cpp", text).map(({ token }) => token.owner);

  test("is the same inside its class and outside", () => {
    const inside = "namespace n { class A final : public Base { void f(int x) const { B.CreateLoad(P); } }; }";
    expect([inside, "void A::f(int x, Type *T) const { if (x) { B.CreateLoad(P); } }"].flatMap(owners)).toEqual([
      "A::f",
      "A::f",
    ]);
  });

  test("is found past initialisers, attributes, and braces that an #if doubles", () => {
    const text = `A::A(int x) : y(x) { B.CreateLoad(P);
#if NEW
  if (a) {
#else
  if (b) {
#endif
  } }
__attribute__((cold)) static void g() { B.CreateLoad(P); }
#define LOAD(p) B.CreateLoad(p)`;
    expect(owners(text)).toEqual(["A::A", "g", "LOAD"]);
  });
});
