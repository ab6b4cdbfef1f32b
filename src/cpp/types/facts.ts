import type { Options } from "../../engine/options.js";
import { guardsAbout } from "../flow/guards.js";
import { originsOf, usesOf } from "../flow/origins.js";
import { ATTRIBUTE_TYPES, type Kind } from "../llvm/classes.js";
import { calleesOf, classOf, classOfLocal, kindOf } from "../program/classes.js";
import { isClangCodeGen, llvmName } from "../program/dialect.js";
import type { CppClass } from "../program/hierarchy.js";
import type { Entity } from "../program/outline.js";
import type { Program } from "../program/program.js";
import { isPure } from "../program/purity.js";
import { isFreeFunction, isMethodOf, staticOwnerOf } from "../program/receivers.js";
import { asTypedCall, isNamedAsType, type TypedCall } from "../program/typed-calls.js";
import { unitOf } from "../program/unit.js";
import { asCall, type Call, callTaking, compact, functionAround, isPostfix, textOf } from "../syntax/forms.js";
import { type Local, localsAt } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { isContext } from "./constructors.js";
import { prefixOf, type Reach, reachAt, reachWithin } from "./contexts.js";
import { Evaluator } from "./evaluator.js";
import { itemsIn } from "./lists.js";
import {
  type Api,
  carriesOf,
  isOfKind,
  joinTrails,
  type LlvmType,
  pointeeOf,
  RANKS,
  recordOf,
  spelled,
  type Trail,
} from "./model.js";
import { candidatesFor, gapOf, type Site } from "./spelling.js";

/** A type that is written out for one site, or the reason why it cannot be. */
export type Answer =
  | { readonly known: true; readonly text: string; readonly className?: string; readonly needs: Trail | undefined }
  | { readonly known: false; readonly reason: string; readonly needs: Trail | undefined };

/** How many calls and members deep a type is followed. */
export const MAX_FRAMES = 5;

export const apiOf = ({ name }: Call): Api => (name.startsWith("LLVM") ? "c" : "cpp");

/** The `V` of `V->getType()` or `LLVMTypeOf(V)`. */
function valueOfType(type: Node): Node | undefined {
  const call = asCall(type);
  return call?.name === "getType" ? call.receiver : call?.name === "LLVMTypeOf" ? call.args[0] : undefined;
}

/** Everything that a rule may ask about the code. */
export class Facts {
  private readonly evaluator: Evaluator;
  private readonly shallowEvaluator: Evaluator;
  private readonly localEvaluator: Evaluator;
  private readonly nearEvaluator: Evaluator;

  constructor(readonly program: Program) {
    this.evaluator = new Evaluator(program, { maxFrames: MAX_FRAMES, isShallow: false });
    this.shallowEvaluator = new Evaluator(program, { maxFrames: 2, isShallow: true });
    this.nearEvaluator = new Evaluator(program, { maxFrames: 0, isShallow: false });
    this.localEvaluator = new Evaluator(program, { maxFrames: 0, isShallow: true });
  }

  get options(): Options {
    return this.program.options;
  }

  classOf(node: Node | undefined): CppClass | undefined {
    return node && classOf(this.program, node);
  }

  kindOf(node: Node | undefined): Kind | undefined {
    return kindOf(this.program, node);
  }

  isPure(node: Node | undefined): boolean {
    return node === undefined || isPure(this.program, node);
  }

  isMethodOf(call: Call, kind: Kind): boolean {
    return isMethodOf(this.program, call, kind);
  }

  isFreeFunction(call: Call): boolean {
    return isFreeFunction(this.program, call);
  }

  /** Whether a call is to a function that the project declares, outside LLVM's namespace. */
  isProjectsOwn(call: Call): boolean {
    const isOutside = ({ nameNode }: Entity) => !unitOf(nameNode).namespaces().has("llvm");
    return calleesOf(this.program, call).some(isOutside);
  }

  /** Whether `T x(a, b)` makes an object; outside a function it declares one. */
  isConstruction({ argumentList, node, args }: Call): boolean {
    if (argumentList.type !== "parameter_list") return true;
    return functionAround(node) !== undefined && args.every(({ type }) => type === "type_identifier");
  }

  /** Which of the two an argument of `PointerType::get` is; undefined if nothing shows. */
  isTypeRatherThanContext(node: Node): boolean | undefined {
    const kind = this.kindOf(node);
    if (kind === "type" || isContext(this.program, node)) return kind === "type";
    return isNamedAsType(node) || this.typeDenotedBy(node, "cpp").shape.kind !== "unknown" || undefined;
  }

  staticOwnerOf(call: Call): string | undefined {
    return staticOwnerOf(this.program, call);
  }

  asTypedCall(call: Call): TypedCall | undefined {
    return asTypedCall(this.program, call);
  }

  isInClang(node: Node): boolean {
    return isClangCodeGen(this.program, unitOf(node));
  }

  originsOf(node: Node): Node[] {
    return originsOf(this.program, node);
  }

  /** A name of LLVM's, with or without `llvm::`, as the file around a node has it. */
  llvmName(name: string, place: Node): string {
    return llvmName(this.program, name, unitOf(place));
  }

  /** The LLVM type that an expression denotes. */
  typeDenotedBy(node: Node, api: Api): LlvmType {
    return this.evaluator.evaluate(node, { kind: "type", api });
  }

  /** The LLVM type of the value that an expression denotes. */
  typeOfValue(node: Node, api: Api): LlvmType {
    return this.evaluator.evaluate(node, { kind: "value", api });
  }

  /** The same, without looking into other functions. */
  localTypeOfValue(node: Node, api: Api): LlvmType {
    return this.nearEvaluator.evaluate(node, { kind: "value", api });
  }

  /** Whether the function that holds a value shows it to be a vector. */
  isVector(node: Node, api: Api): boolean {
    return isOfKind(this.localEvaluator.evaluate(node, { kind: "value", api }), "sequence") === true;
  }

  /** A quick test of whether an expression is sure to denote a pointer type. */
  denotesPointer(node: Node, api: Api): boolean {
    return isOfKind(this.shallowEvaluator.evaluate(node, { kind: "type", api }), "pointer") === true;
  }

  /** Whether an expression denotes a pointer type at a call; undefined if nothing shows. */
  isPointerType(node: Node, call: Call): boolean | undefined {
    const isTested = guardsAbout(node, call.node).some(
      ({ name, templateArgument }) =>
        /^(isPointerTy|LLVMGetTypeKind|getTypeID)$/.test(name) ||
        (name === "isa" && /\bPointerType$/.test(templateArgument?.code ?? "")),
    );
    // A load, GEP or call that takes the answer along with the value that was asked shows that value to be a pointer.
    const asked = this.originsOf(node)
      .flatMap((origin) => valueOfType(origin) ?? [])
      .map(compact);
    const isUsedAsOne = usesOf(call.node).some((use) => {
      const user = callTaking(use);
      const typed = user && this.asTypedCall(user);
      return typed?.type === use && asked.includes(compact(typed.pointer));
    });
    return isTested || isUsedAsOne || isOfKind(this.typeDenotedBy(node, apiOf(call)), "pointer");
  }

  /** What a pointer value points to, written for a call. */
  pointeeOfValue(pointer: Node, call: Call): Answer {
    return this.pointeeIn(this.typeOfValue(pointer, apiOf(call)), pointer, call, pointer);
  }

  /** What a pointer type points to, written for a call. */
  pointeeOfType(type: Node, call: Call): Answer {
    return this.pointeeIn(this.typeDenotedBy(type, apiOf(call)), type, call, valueOfType(type));
  }

  /** What a type that was found some other way points to. */
  pointeeIn(pointer: LlvmType, asked: Node, call: Call, value?: Node): Answer {
    const api = apiOf(call);
    let pointee = pointeeOf(pointer, asked);
    const isArgument = value && this.classOf(value)?.name === "Argument";
    const test =
      value && isArgument
        ? guardsAbout(value, call.node).find(({ name }) => Object.hasOwn(ATTRIBUTE_TYPES, name))
        : undefined;
    if (test?.receiver) {
      const parts = [
        { node: test.receiver, frame: this.evaluator.root, isReceiver: true },
        `${ATTRIBUTE_TYPES[test.name]}()`,
      ];
      pointee = spelled(pointee, { rank: RANKS.accessor, api, parts });
    }
    const site: Site = { program: this.program, node: call.node, api, reach: () => this.reachFor(call, value) };
    const needs = joinTrails([pointer.trail, pointee.trail]);
    const candidates = candidatesFor(site, pointee, carriesOf(pointer) > 0);
    const wantsSignature = this.asTypedCall(call)?.family === "call" && api === "cpp";
    const best = (wantsSignature && candidates.find(({ className }) => className === "FunctionType")) || candidates[0];
    if (best) return { known: true, text: best.text, className: best.className, needs };
    const gap = gapOf(site, pointee, asked);
    return { known: false, reason: `${gap.reason} (${this.locate(gap.node, call.node)})`, needs };
  }

  /** The expressions in a list that a call takes. */
  itemsIn(list: Node, call: Call): readonly (Node | undefined)[] | undefined {
    const count = apiOf(call) === "c" ? call.args[call.args.indexOf(list) + 1] : undefined;
    return itemsIn(this.evaluator.inquiry({ kind: "value", api: apiOf(call) }), list, count);
  }

  /** For a site whose pointer is out of sight: all the records in the block around it. */
  everyRecordNear(node: Node): Trail {
    return recordOf(node.closest(({ type }) => type === "compound_statement") ?? node, true);
  }

  /** Where a node is, for a message at another. */
  locate(node: Node, from: Node): string {
    const line = unitOf(node).lineAt(node.start);
    return node.file.path === from.file.path
      ? `line ${line}`
      : `${this.program.project.display(node.file.path)}:${line}`;
  }

  private reachFor(call: Call, value: Node | undefined): Reach {
    const { program } = this;
    return program.memo("reach", call.node, () => {
      const asked = value && this.isPure(value) && isPostfix(value) ? textOf(value) : undefined;
      if (apiOf(call) === "c") {
        const selections = program.memo("C contexts", unitOf(call.node), () => new Map<Node, Local[]>());
        const isHandle = (local: Local) =>
          local.type.name === "LLVMContextRef" && classOfLocal(program, local)?.pointers === 0;
        const [context, other] = localsAt(call.node, isHandle, selections);
        const isSet = context?.isParameter || context?.value;
        return {
          context: context && isSet && !other ? context.name : asked && `LLVMGetTypeContext(LLVMTypeOf(${asked}))`,
        };
      }
      const own =
        call.receiver && this.isMethodOf(call, "builder") && this.asTypedCall(call) && this.isPure(call.receiver);
      if (own && call.receiver) return { builder: prefixOf(call.receiver, call.nameNode) };
      const near = { ...reachAt(program, call.node), ...reachWithin(program, call.node) };
      return {
        ...near,
        context: near.context ?? (this.classOf(value)?.pointers === 1 && asked ? `${asked}->getContext()` : undefined),
      };
    });
  }
}
