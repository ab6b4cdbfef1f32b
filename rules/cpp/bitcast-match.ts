import { type CppRule, calleeName, type Expr, note, type Outcome } from "../../src/cpp/api.js";

const ABOUT_POINTERS = /Pointer|(?<!null)[Pp]tr|Addr|Alloca|GEP|Callee|Called/;
const ABOUT_NUMBERS = /Vec|Shuffle|Integer|Float|FP|AMX/;
const REACH = 50;

/** Vectors and numbers are still cast, so the words nearby have to suggest pointers. */
function noteOn({ body: { tokens }, first, last }: Expr): Outcome | undefined {
  const nearby = tokens
    .slice(Math.max(0, first - REACH), last + REACH)
    .map(({ text }) => text)
    .join(" ");
  const isLikely = !ABOUT_NUMBERS.test(nearby) && (ABOUT_POINTERS.test(nearby) || tokens.length < REACH);
  return isLikely
    ? note("No bitcast of a pointer is left to match; check what this code does without one.")
    : undefined;
}

export default {
  id: "bitcast-match",
  summary: "Point out code that looks for bitcasts of pointers.",
  reason:
    "Opaque pointers need no bitcasts, so a match on one finds nothing, and neither does code that recovers a " +
    "type from it.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *uncast(Value *Ptr) {
  auto *Cast = dyn_cast<BitCastInst>(Ptr);
  return Cast ? Cast->getOperand(0) : nullptr;
}
`,
  },
  triggers: ["BitCastInst", "BitCastOperator", "m_BitCast"],
  showsEarly: true,
  isOptional: true,

  visitCall(call) {
    return calleeName(call) === "m_BitCast" ? noteOn(call) : undefined;
  },

  visitName(name) {
    return /cast|isa/.test(name.name) && name.type.args.length > 0 ? noteOn(name) : undefined;
  },
} satisfies CppRule;
