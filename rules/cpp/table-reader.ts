import {
  type CppRule,
  editorAt,
  fixed,
  isPostfix,
  manual,
  type Outcome,
  pivotOf,
  placeOf,
  quoted,
  readersOfTable,
  strippableIn,
  TABLE_DEPTHS,
} from "../../src/cpp/api.js";

export default {
  id: "table-reader",
  summary: "Read llvm.global.annotations and llvm.used through stripPointerCasts.",
  reason:
    "An entry of these tables is now the function or the string itself, not a constant cast or GEP of it. A " +
    "dyn_cast to ConstantExpr finds nothing, and getOperand(0) goes one level too deep. stripPointerCasts() is " +
    "right with both kinds of pointer.",
  minLlvm: 10,
  example: {
    file: "pass.cpp",
    before: `using namespace llvm;
Function *firstUsed(Module &M) {
  auto *List = cast<ConstantArray>(M.getNamedGlobal("llvm.used")->getInitializer());
  return cast<Function>(List->getOperand(0)->getOperand(0));
}
`,
    after: `using namespace llvm;
Function *firstUsed(Module &M) {
  auto *List = cast<ConstantArray>(M.getNamedGlobal("llvm.used")->getInitializer());
  return cast<Function>(List->getOperand(0)->stripPointerCasts());
}
`,
  },
  strings: new RegExp(`"(?:${[...TABLE_DEPTHS.keys()].join("|").replaceAll(".", "\\.")})"`),
  showsEarly: true,
  isOptional: true,

  visitString(name, site) {
    return readersOfTable(site, name).map((reader): Outcome => {
      const { call, entry } = reader;
      const at = placeOf(call);
      const unwrapping = strippableIn(site, reader);
      const editor = editorAt(call.body, pivotOf(call));
      // A macro, or another #if branch, may bring other values here.
      const isAlone = !editor.frame.expansion && site.project.bodiesOf(call.body.item).length === 1;
      if (!unwrapping || !isAlone || !isPostfix(entry)) {
        const advice = `With opaque pointers ${quoted(entry)} is the global itself, with no cast or GEP around it`;
        return { ...manual(`${advice}: take it with stripPointerCasts().`), at, since: 15 };
      }
      const isDot = unwrapping === call && call.callee.kind === "member" && !call.callee.isArrow;
      const ending = `${isDot ? "." : "->"}stripPointerCasts()`;
      const edits = editor.rewrap(editor.rangeOf(unwrapping), editor.rangeOf(entry, true), "", ending);
      return fixed("Took the global with stripPointerCasts().", edits, { at });
    });
  },
} satisfies CppRule;
