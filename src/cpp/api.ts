/** All that a rule for C and C++ may use. */

export { CHANGED_HOOKS, CHANGED_METHODS, REMOVED_NAMES } from "../llvm/changed-signatures.js";
export { ADDRESS_CASTS_SINCE } from "../llvm/clang.js";
export { SELF_DESCRIBING_CALLEES, TYPED_ATTRIBUTES } from "../llvm/classes.js";
export { TABLE_DEPTHS } from "../llvm/constant-tables.js";
export { ofFamily, triggersWhere, withRole } from "../llvm/functions.js";
export { releaseOfExtraSuffix } from "../llvm/intrinsics.js";
export { needlessAliases, needlessCopies } from "./cleanup/aliases.js";
export { foldConstant, foldEqualArms, removeEmptyBlock, truthOf } from "./cleanup/branches.js";
export { declareClass } from "./cleanup/class-casts.js";
export { idleCopies } from "./cleanup/copies.js";
export { editsIn, isPlain, placeAt, rangeOf, statementsOf } from "./cleanup/history.js";
export {
  affectedLocals,
  deadStoresOf,
  isUnread,
  joinFirstStore,
  removeLocal,
  removeSelfAssignment,
} from "./cleanup/locals.js";
export { removeTypeParameter } from "./cleanup/parameters.js";
export { nameRepeatedType, reuseLocals } from "./cleanup/repeats.js";
export { testsChangedBy } from "./findings/class-tests.js";
export { distinctionsOf } from "./findings/comparisons.js";
export { mlirUsesIn } from "./findings/mlir.js";
export { holdsPointers, isOwnType, looksInside, pointerTypedAsItself } from "./findings/own-types.js";
export {
  allowsBareGlobal,
  expectsWrapper,
  isCallArgument,
  readersOfString,
  readersOfTable,
  strippableIn,
} from "./findings/wrapped-constants.js";
export {
  type Call,
  calleeName,
  callOn,
  callTaking,
  type Expr,
  isNamed,
  localsOf,
  numberIn,
  pivotOf,
  placeOf,
  receiverOf,
} from "./lower/tree.js";
export { accessOf, isNamedAsType } from "./resolve/accesses.js";
export { isClangCodeGen } from "./resolve/dialect.js";
export { classOf, kindOf, rowOf, typeOf } from "./resolve/meaning.js";
export { askTyped, isGap, pointeeIn, pointeeOf } from "./rewrite/asking.js";
export {
  addElementTypes,
  elementTypePositions,
  everyPointeeIn,
  getsElementType,
  parameterPointee,
  stringIn,
  stringsIn,
} from "./rewrite/attributes.js";
export { asPointerCast, compareSpaces, isOfPointer, isOfVector, removeCast, usesOf } from "./rewrite/casts.js";
export { answerQuery, supplyType } from "./rewrite/element-types.js";
export { opaqueIntrinsicName, reachesLookup } from "./rewrite/intrinsic-names.js";
export {
  keepingPointee,
  madeOpaque,
  opaqueFactoryCall,
  opaquePointerTo,
  pointerTypeName,
} from "./rewrite/pointer-types.js";
export { pointerQueryOf } from "./rewrite/queries.js";
export { adaptCall, changeOf, lacksElementType } from "./rewrite/signatures.js";
export { canVanish, wholeStatementOf } from "./rewrite/statements.js";
export { type CppRule, fixed, manual, note, type Outcome, type Site, unproven } from "./site.js";
export { originsOf } from "./solve/classes.js";
export { isPure } from "./solve/effects.js";
export { nodeAt } from "./solve/nodes.js";
export { numberOf } from "./solve/solver.js";
export { locate } from "./spell/causes.js";
export { editorAt } from "./spell/edits.js";
export { isPostfix } from "./spell/phrases.js";
export { quoted, textOf } from "./spell/quoting.js";
export { isOutOfLine } from "./syntax/declarations.js";
