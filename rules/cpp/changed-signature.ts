import {
  adaptCall,
  CHANGED_HOOKS,
  CHANGED_METHODS,
  type CppRule,
  changeOf,
  isOutOfLine,
  lacksElementType,
  localsOf,
  manual,
  nodeAt,
  type Outcome,
  REMOVED_NAMES,
  triggersWhere,
  typeOf,
} from "../../src/cpp/api.js";

const OWN_NAMES = [...triggersWhere(({ changed }) => changed), ...Object.keys(REMOVED_NAMES), "AtomicOpValue"];

const gone = ({ advice, since }: { advice: string; since: number }): Outcome => ({
  ...manual(`${advice} (from LLVM ${since}).`),
  since,
});

export default {
  id: "changed-signature",
  summary: "Adapt calls of helpers whose parameters changed, and report those that went.",
  reason:
    "Helpers such as isConsecutivePtr and emitLoadLinked read the pointee, and take it as an argument from LLVM 13, " +
    "14 or 15. getGEPReturnType lost its type in LLVM 17, and getMallocAllocatedType went in 14. A back end's own " +
    "emitLoadLinked stops overriding LLVM's.",
  minLlvm: 13,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
bool isUnit(LoopVectorizationLegality *Legal, AllocaInst *P) { return Legal->isConsecutivePtr(P) == 1; }
`,
    after: `using namespace llvm;
bool isUnit(LoopVectorizationLegality *Legal, AllocaInst *P) { return Legal->isConsecutivePtr(P->getAllocatedType(), P) == 1; }
`,
  },
  triggers: [...OWN_NAMES, ...CHANGED_METHODS.map(({ name }) => name)],
  requires: new RegExp(`\\b(?:${[...OWN_NAMES, ...CHANGED_METHODS.map(({ owner }) => owner)].join("|")})\\b`),
  showsEarly: true,

  visitCall(call, site) {
    const change = changeOf(site.project, call);
    return change && adaptCall(site, call, change);
  },

  visitName(name, { project }) {
    const removed = REMOVED_NAMES[name.name];
    const owner = name.kind === "member" ? typeOf(project, name.object) : undefined;
    const isLlvms = owner
      ? owner.name === removed?.owner && !owner.declaration
      : name.type.qualifier.at(-1) === removed?.owner;
    return removed && isLlvms ? gone(removed) : undefined;
  },

  visitWord({ file, offset }, word, project) {
    const hook = CHANGED_HOOKS[word];
    if (hook) {
      const declared = project.declarationsIn(file, word).find(({ token }) => token.start === offset);
      const isMethod = declared && (declared.item.scope.owner || isOutOfLine(declared));
      return isMethod && declared.parameters?.length === hook.oldCount ? gone(hook) : undefined;
    }
    if (word !== "AtomicOpValue") return;
    const [pointer] = project
      .itemsAt(file, offset)
      .flatMap((item) => project.bodiesOf(item))
      .flatMap(localsOf)
      .filter(({ callable, declarations }) =>
        declarations.some(({ specifiers }) => callable.body.tokens[specifiers.last]?.start === offset),
      )
      .flatMap((local) => lacksElementType(project, local) ?? []);
    const advice = "Give it ElemTy, the type that Var points to, as its second field";
    return pointer && { ...gone({ advice, since: 14 }), needs: [nodeAt(project, pointer, ["type", "pointee"])] };
  },
} satisfies CppRule;
