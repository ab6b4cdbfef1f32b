import { elementTypeOperands } from "../../src/ir/intrinsics/element-types.js";
import { byNewName, type Intrinsic, IntrinsicTable, newNameOf } from "../../src/ir/intrinsics/renames.js";
import { intrinsicUseAt, needsSignature } from "../../src/ir/intrinsics/uses.js";
import { defineIrRule, INTRINSIC, type Reporter } from "../../src/ir/rule.js";
import { removal } from "../../src/ir/syntax/lines.js";

const TYPED_NAME = /llvm\.[\w.]*?[.\d]p(?:\d*[{[]|\d+[a-zA-Z])/;
const POINTER_SUFFIX = /llvm\.[\w.]*?[.\d]p[\d{[]/;
const MAY_HAVE_SUFFIX = /llvm\.[\w.]*(?:p\d|(?![\w.(]))/;

export default defineIrRule({
  id: "ir-intrinsic-name",
  summary: "Drop pointee types from the names of intrinsics, and merge the declarations that then collide.",
  reason:
    "From LLVM 15 a pointer is mangled as its address space alone. An intrinsic that LLVM does not know is renamed " +
    "only where its suffix spells a type of the call.",
  example: {
    file: "example.ll",
    before: "declare i8* @llvm.ptrmask.p0i8.i64(i8*, i64)\ndeclare i32* @llvm.ptrmask.p0i32.i64(i32*, i64)\n",
    after: "declare ptr @llvm.ptrmask.p0.i64(ptr, i64)\n",
  },

  words: [INTRINSIC],
  // An opaque name matters only if a typed one may collide with it, which spares a migrated file its lexing.
  withoutStar: (text) => (TYPED_NAME.test(text) ? [POINTER_SUFFIX] : []),
  besideStar: () => [MAY_HAVE_SUFFIX],

  visit(file, report) {
    const table = new IntrinsicTable(file);
    // Where an operand is `ptr` already, the name is the last record of its element type.
    const records = new Set<Intrinsic>();
    return {
      word(statement, index) {
        const use = intrinsicUseAt(statement, index);
        const intrinsic = use && table.add(statement, use);
        if (!use || !intrinsic?.edits.length) return;
        const isHeldBack = !report.accepts(use.start) && needsSignature(use);
        for (const pointer of isHeldBack ? statement.pointers : []) report.reads(pointer, use.start);
        const operands = statement.setting === "code" ? elementTypeOperands(statement, index, file) : [];
        if (operands.some(({ pointer, pointee }) => !pointer && !pointee)) records.add(intrinsic);
      },
      finish() {
        for (const group of table.modules.flatMap(byNewName)) {
          const free = group.filter((intrinsic) => !records.has(intrinsic) && canRename(intrinsic, report));
          merge(free, file.text, report);
        }
      },
    };
  },
});

function canRename({ name, edits, inCode }: Intrinsic, report: Reporter): boolean {
  const accepted = inCode.filter(report.accepts);
  if (edits.length === 0 || accepted.length === inCode.length) return true;
  if (accepted[0] !== undefined)
    report.note(accepted[0], `\`${name}\` keeps its name, since a suppressed line uses it.`);
  return false;
}

/** Renames intrinsics that get one name; the first declaration stands for all. */
function merge(group: readonly Intrinsic[], text: string, report: Reporter): void {
  const signature = (group.find(({ edits, declaration }) => declaration && edits.length === 0) ?? group[0])?.declaration
    ?.signature;
  let isDeclared = false;
  for (const intrinsic of group) {
    const { name, edits, declaration, checkedDeclaration } = intrinsic;
    const newName = newNameOf(intrinsic);
    if (declaration && declaration.signature !== signature) {
      const advice = "Give it the suffixes of its own types, here and in its calls.";
      report.manual(
        declaration.start,
        `\`${name}\` would become \`${newName}\`, which is declared with another type. ${advice}`,
      );
      continue;
    }
    if (declaration && isDeclared) {
      report.fix(declaration.start, `\`${newName}\` is declared already.`, [removal(text, declaration)]);
      if (checkedDeclaration)
        report.note(checkedDeclaration, `\`${newName}\` is now declared once; this check may expect it twice.`);
    }
    isDeclared ||= Boolean(declaration);
    for (const at of edits.length > 0 ? [...intrinsic.inCode, ...intrinsic.inComments] : []) {
      const placed = edits.map((edit) => ({ start: at + edit.start, end: at + edit.end, text: edit.text }));
      report.fix(at, "The name of an intrinsic spells no pointee type.", placed);
    }
  }
}
