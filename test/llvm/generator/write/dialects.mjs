// How the C++ API and the C API of LLVM 13 spell the same things. Where there are several spellings, one is drawn.

const SCALARS = ["Int8", "Int16", "Int32", "Int64", "Float", "Double"];

function cpp(w, builder) {
  const B = builder === "reference" ? "B." : "B->";
  const context = () => w.pick("M.getContext()", `${B}getContext()`);
  const int = (n) => `${B}getInt32(${n})`;
  const pointee = (p) =>
    w.chance(0.3) ? `cast<PointerType>(${p}->getType())->getElementType()` : `${p}->getType()->getPointerElementType()`;
  const signature = (t) => (t.startsWith("FunctionType::") ? t : `cast<FunctionType>(${t})`);
  const label = () => (w.chance(0.2) ? ', "v"' : "");
  return {
    B,
    value: "Value *",
    type: "Type *",
    null: "nullptr",
    parameters: `Module &M, ${{ reference: "IRBuilder<> &B", pointer: "IRBuilder<> *B", handle: "Handle &B" }[builder]}, int K`,
    arguments: "M, B, K",
    knob: "K",
    int,
    pointee,
    scalar(name = w.pick(...SCALARS)) {
      return w.chance(0.25) ? `Type::get${name}Ty(${context()})` : `${B}get${name}Ty()`;
    },
    array: (of, length) => `ArrayType::get(${of}, ${length})`,
    struct: (fields) => `StructType::get(${context()}, {${fields.join(", ")}})`,
    namedStruct: (fields) => `StructType::create(${context()}, {${fields.join(", ")}}, "cell")`,
    function: (result) => `FunctionType::get(${result}, false)`,
    procedure: (parameters) => `FunctionType::get(${B}getVoidTy(), {${parameters.join(", ")}}, false)`,
    pointer(to, space) {
      const scalar = /^B(?:\.|->)get(Int\d+|Float|Double)Ty\(\)$/.exec(to)?.[1];
      if (scalar === "Int8" && w.chance(0.7)) return `${B}getInt8PtrTy(${space || ""})`;
      if (scalar && w.chance(0.3)) return `Type::get${scalar}PtrTy(${context()}${space ? `, ${space}` : ""})`;
      if (w.chance(0.3)) return `PointerType::get(${to}, ${space})`;
      return !space && w.chance(0.2) ? `PointerType::getUnqual(${to})` : `${to}->getPointerTo(${space || ""})`;
    },
    alloca: (t) => `${B}CreateAlloca(${t}${w.chance(0.2) ? ', nullptr, "slot"' : ""})`,
    global: (t, name, space) =>
      `new GlobalVariable(M, ${t}, false, GlobalValue::ExternalLinkage, nullptr, "${name}"${space ? `, nullptr, GlobalValue::NotThreadLocal, ${space}` : ""})`,
    findGlobal: (name) => `M.getGlobalVariable("${name}")`,
    declare: (t, name) => `Function::Create(${signature(t)}, Function::ExternalLinkage, "${name}", M)`,
    findFunction: (name) => `M.getFunction("${name}")`,
    parameter: (f, index) => `${f}->getArg(${index})`,
    bitcast: (p, t) => `${B}${w.chance(0.2) ? "CreatePointerCast" : "CreateBitCast"}(${p}, ${t}${label()})`,
    spaceCast: (p, t) =>
      `${B}${w.pick("CreateAddrSpaceCast", "CreatePointerCast", "CreatePointerBitCastOrAddrSpaceCast")}(${p}, ${t})`,
    toInteger: (p) => `${B}CreatePtrToInt(${p}, ${B}getInt64Ty())`,
    toPointer: (n, t) => `${B}CreateIntToPtr(${n}, ${t})`,
    load: (p) => (w.chance(0.15) ? `${B}CreateAlignedLoad(${p}, MaybeAlign(4))` : `${B}CreateLoad(${p}${label()})`),
    typedLoad: (t, p) => `${B}CreateLoad(${t}, ${p})`,
    store: (value, p) => `${B}CreateStore(${value}, ${p})`,
    field: (p, index) => `${B}CreateStructGEP(${p}, ${index}${label()})`,
    typedField: (t, p, index) => `${B}CreateStructGEP(${t}, ${p}, ${index})`,
    gep(p, indices) {
      const inBounds = w.pick("", "InBounds");
      if (w.chance(0.25)) return `${B}CreateConst${inBounds}GEP${indices.length}_64(${p}, ${indices.join(", ")})`;
      return this.indexed(p, indices, inBounds);
    },
    /** A GEP with 32-bit indices, as a struct needs. */
    indexed(p, indices, inBounds = "") {
      const values = indices.map(int);
      let list = values.length === 1 ? values[0] : `{${values.join(", ")}}`;
      if (w.chance(0.25)) {
        list = w.name("Idx");
        w.line(`${w.pick("std::vector<Value *>", "SmallVector<Value *, 4>")} ${list}${w.pick("", " = {}")};`);
        for (const value of values) w.line(`${list}.push_back(${value});`);
        if (w.risk(0.3)) list = `{${list}.data(), ${list}.size()}`;
      }
      return `${B}Create${inBounds}GEP(${p}, ${list})`;
    },
    call: (p) => `${B}CreateCall(cast<FunctionType>(${pointee(p)}), ${p})`,
    is: (kind, p) => `${w.pick("isa", "dyn_cast")}<${kind}>(${p})`,
    lanes: (p) => `${B}CreateGEP(${p}, ConstantVector::get({${int(1)}, ${int(2)}}))`,
    layout: (text) => `M.setDataLayout("${text}")`,
    erase: (instruction) => `cast<Instruction>(${instruction})->eraseFromParent()`,
    address: (load) => `cast<LoadInst>(${load})->getPointerOperand()`,
  };
}

function c(w) {
  const int = (n) => `LLVMConstInt(LLVMInt32TypeInContext(c), ${n}, 0)`;
  const types = (list) => `(LLVMTypeRef[]){${list.join(", ")}}, ${list.length}`;
  const build = (what, ...operands) => `LLVMBuild${what}(b, ${operands.join(", ")}, "")`;
  return {
    value: "LLVMValueRef ",
    type: "LLVMTypeRef ",
    null: "NULL",
    parameters: "LLVMContextRef c, LLVMModuleRef m, LLVMBuilderRef b, int k",
    arguments: "c, m, b, k",
    knob: "k",
    int,
    pointee: (p) => `LLVMGetElementType(LLVMTypeOf(${p}))`,
    scalar: (name = w.pick(...SCALARS)) => `LLVM${name}TypeInContext(c)`,
    array: (of, length) => `LLVMArrayType(${of}, ${length})`,
    struct: (fields) => `LLVMStructTypeInContext(c, ${types(fields)}, 0)`,
    function: (result) => `LLVMFunctionType(${result}, NULL, 0, 0)`,
    procedure: (parameters) => `LLVMFunctionType(LLVMVoidTypeInContext(c), ${types(parameters)}, 0)`,
    pointer: (to, space) => `LLVMPointerType(${to}, ${space})`,
    alloca: (t) => build("Alloca", t),
    global: (t, name, space) =>
      space ? `LLVMAddGlobalInAddressSpace(m, ${t}, "${name}", ${space})` : `LLVMAddGlobal(m, ${t}, "${name}")`,
    findGlobal: (name) => `LLVMGetNamedGlobal(m, "${name}")`,
    declare: (t, name) => `LLVMAddFunction(m, "${name}", ${t})`,
    findFunction: (name) => `LLVMGetNamedFunction(m, "${name}")`,
    parameter: (f, index) => `LLVMGetParam(${f}, ${index})`,
    bitcast: (p, t) => build(w.chance(0.2) ? "PointerCast" : "BitCast", p, t),
    spaceCast: (p, t) => build(w.pick("AddrSpaceCast", "PointerCast"), p, t),
    toInteger: (p) => build("PtrToInt", p, "LLVMInt64TypeInContext(c)"),
    toPointer: (n, t) => build("IntToPtr", n, t),
    load: (p) => build("Load", p),
    typedLoad: (t, p) => build("Load2", t, p),
    store: (value, p) => `LLVMBuildStore(b, ${value}, ${p})`,
    field: (p, index) => build("StructGEP", p, index),
    typedField: (t, p, index) => build("StructGEP2", t, p, index),
    gep(p, indices) {
      return this.indexed(p, indices, w.pick("", "InBounds"));
    },
    indexed(p, indices, inBounds = "") {
      const [list, values] = [w.name("Idx"), indices.map(int)];
      if (values.length === 1 && w.chance(0.5)) {
        w.line(`LLVMValueRef ${list} = ${values[0]};`);
        return build(`${inBounds}GEP`, p, `&${list}`, 1);
      }
      if (w.chance(0.3)) {
        w.line(`LLVMValueRef ${list}[${values.length}];`, ...values.map((value, n) => `${list}[${n}] = ${value};`));
      } else w.line(`LLVMValueRef ${list}[] = {${values.join(", ")}};`);
      return build(`${inBounds}GEP`, p, list, values.length);
    },
    call: (p) => build("Call", p, "NULL", 0),
    is: (kind, p) => `LLVMIsA${kind}(${p})`,
    lanes(p) {
      const index = w.local("LLVMValueRef ", "Lanes", `LLVMConstVector((LLVMValueRef[]){${int(1)}, ${int(2)}}, 2)`);
      return build("GEP", p, `&${index}`, 1);
    },
    layout: (text) => `LLVMSetDataLayout(m, "${text}")`,
    erase: (instruction) => `LLVMInstructionEraseFromParent(${instruction})`,
    address: (load) => `LLVMGetOperand(${load}, 0)`,
  };
}

export const DIALECTS = { cpp, c };
