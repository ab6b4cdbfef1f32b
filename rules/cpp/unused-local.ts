import {
  affectedLocals,
  type CppRule,
  fixed,
  isUnread,
  note,
  placeAt,
  removeLocal,
  removeTypeParameter,
} from "../../src/cpp/api.js";

export default {
  id: "unused-local",
  summary: "Remove a local whose last use an edit took out.",
  reason:
    "It would get a warning. A side effect of its value stays, and a parameter is only pointed out, unless it passes a type to a static function.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Type *row(IRBuilder<> &B) {
  Type *Row = ArrayType::get(B.getInt8Ty(), 4);
  return Row->getPointerTo();
}
`,
    after: `using namespace llvm;
Type *row(IRBuilder<> &B) {
  return B.getPtrTy();
}
`,
  },

  cleanUp(history, site) {
    return affectedLocals(history, site)
      .filter(isUnread)
      .flatMap((local) => {
        const at = placeAt(site.body, local.at);
        if (local.position !== undefined) {
          if (local.mentions.length > 0) return [];
          const edits = removeTypeParameter(history, site, local);
          return edits
            ? fixed(`Removed the parameter \`${local.name}\`, which nothing reads any more.`, edits, { at })
            : { ...note(`The edits leave the parameter \`${local.name}\` unused.`), at };
        }
        const edits = removeLocal(site, local);
        return edits
          ? fixed(`Removed \`${local.name}\`, which nothing reads any more.`, edits, { at })
          : { ...note(`The edits leave \`${local.name}\` unused.`), at };
      });
  },
} satisfies CppRule;
