import { note, type Outcome } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { functionAround } from "../../src/cpp/syntax/forms.js";
import type { Node } from "../../src/cpp/syntax/tree.js";

const ABOUT_POINTERS = /Pointer|(?<!null)[Pp]tr|Addr|Alloca|GEP|Callee|Called/;
const ABOUT_NUMBERS = /Vec|Shuffle|Integer|Float|FP|AMX/;
const REACH = 300;

/** Vectors and numbers are still cast, so the words nearby have to suggest pointers. */
function noteOn(match: Node): Outcome | undefined {
  const body = functionAround(match) ?? match;
  const nearby = match.tree.code.slice(
    Math.max(body.start, match.start - REACH),
    Math.min(body.end, match.end + REACH),
  );
  const isLikely = !ABOUT_NUMBERS.test(nearby) && (ABOUT_POINTERS.test(nearby) || body.end - body.start < REACH);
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

  skips: (offset, text) => !/(cast|isa)\w*\s*<[\w\s:,]*$/.test(text.before(offset)) && !text.startsWith("m_", offset),

  visitCall(call) {
    return call.name === "m_BitCast" ? noteOn(call.node) : undefined;
  },

  visitName(name) {
    return noteOn(name);
  },
} satisfies CppRule;
