import { OLDEST_LLVM } from "../../src/engine/options.js";
import type { RuleInfo } from "../../src/engine/rule.js";
import { UNUSED_SUPPRESSION } from "../../src/engine/suppression.js";

// Only the engine knows which comments were needed, so it reports for this rule.
const rule: RuleInfo = {
  id: UNUSED_SUPPRESSION,
  summary: "Report an opaquify-ignore comment that suppresses nothing or is malformed.",
  reason:
    "A comment that outlives its finding would hide the next typed pointer written there, " +
    "and a misspelt one does not protect the code that it was meant for. This holds for every LLVM release.",
  minLlvm: OLDEST_LLVM,
  example: { file: "example.ll", before: "declare void @free(ptr) ; opaquify-ignore\n" },
};

export default rule;
