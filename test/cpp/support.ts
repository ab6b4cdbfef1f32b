import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

export const HEAD = '#include "llvm/IR/IRBuilder.h"\nusing namespace llvm;\n';
export const CLANG_HEAD = '#include "CodeGenFunction.h"\nusing namespace clang;\nusing namespace CodeGen;\n';

const PARAMETERS = "IRBuilder<> &B, Value *P, Value *Q, Value *I, Type *T, Type *U, bool c, int n";

/** Statements inside a function that has a builder, some values and some types at hand. */
export const inFunction = (body) => `${HEAD}void f(${PARAMETERS}) {\n${body}\n}\n`;
export const inFile = (text) => HEAD + text;
export const inC = (text) => `#include <llvm-c/Core.h>\n${text}`;
export const inClang = (body) => `${CLANG_HEAD}void CodeGenFunction::Emit(llvm::Value *V, Address A) {\n${body}\n}\n`;

const nameFor = (text) => (text.includes("llvm-c/") ? "/p/emit.c" : "/p/emit.cpp");

export const migrateText = (text, options = {}) => run(nameFor(text), text, options);

/** The edits in these tests often leave a parameter of the function around them unused. */
export const isExpected = ({ message }) => /^The edits leave the parameter/.test(message);

/** Each row is a title, a text, what it becomes, and words of each note that it gets. Nothing is left for a person. */
export function changes(wrap, rows, options = {}) {
  test.for(rows)("%s", ([_, before, after, ...notes]) => {
    const result = migrateText(wrap(before), options);
    expect(result.text).toBe(wrap(after));
    expect(result.manual).toEqual([]);
    const said = result.notes.filter((note) => !isExpected(note)).map(({ message }) => message);
    expect(said).toEqual(notes.map((words) => expect.stringContaining(words)));
  });
}

/** Each row is a title and a text that stays as it is, with nothing left for a person. */
export function leaves(wrap, rows, options = {}) {
  changes(
    wrap,
    rows.map(([title, text, ...notes]) => [`leaves ${title}`, text, text, ...notes]),
    options,
  );
}

/** Each row is a title, a text that stays as it is, and words of a finding of this status. */
export function reports(wrap, status, rows, options = {}) {
  test.each(rows)(`${status}: %s`, (_, text, words) => {
    const result = migrateText(wrap(text), options);
    expect(result.text).toBe(wrap(text));
    const messages = result.findings.filter((finding) => finding.status === status).map(({ message }) => message);
    expect(messages).toContainEqual(expect.stringContaining(words));
  });
}
