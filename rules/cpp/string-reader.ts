import { type CppRule, isCallArgument, manual, note, placeOf, quoted, readersOfString } from "../../src/cpp/api.js";

const STRING_WORDS = /\bConstantData(?:Array|Sequential)\b|\bLLVMGetAsString\b/;

export default {
  id: "string-reader",
  summary: "Report code that finds a string only inside a constant GEP.",
  reason:
    "A GEP of zeros folds to its base, so a string argument, that of an annotation call too, is now the global " +
    "itself. A dyn_cast to ConstantExpr finds nothing, and getOperand(0) gives the initializer.",
  minLlvm: 15,
  example: {
    file: "pass.cpp",
    before: `using namespace llvm;
StringRef format(CallInst *Call) {
  auto *Start = dyn_cast<ConstantExpr>(Call->getArgOperand(0));
  if (!Start) return "";
  auto *Text = cast<GlobalVariable>(Start->getOperand(0));
  return cast<ConstantDataArray>(Text->getInitializer())->getAsCString();
}
`,
  },
  triggers: ["getInitializer", "LLVMGetInitializer"],
  requires: STRING_WORDS,
  showsEarly: true,
  isOptional: true,

  visitCall(call, site) {
    if (!call.body.tokens.some(({ text }) => STRING_WORDS.test(text))) return;
    return readersOfString(site, call).map(({ call: reader, entry }) => ({
      // An argument is most often the start of a string; another constant may well be a GEP into one.
      ...(isCallArgument(site, entry) ? manual : note)(
        `With opaque pointers the start of a string is the global itself, so ${quoted(entry)} is no GEP: take the ` +
          "global with stripPointerCasts(), or the text with getConstantStringInfo.",
      ),
      at: placeOf(reader),
    }));
  },
} satisfies CppRule;
