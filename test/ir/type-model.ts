// A plain model of LLVM's types, which shares no code with the grammar that it checks.
import fc from "fast-check";

const SCALARS = { i1: "i1", i8: "i8", i128: "i128", half: "f16", double: "f64", x86_fp80: "f80" };
const NAMES = ["node", "struct.a.b", "class.ss.i8", "x"];

const scalar = fc.constantFrom(...Object.keys(SCALARS)).map((name) => ({ kind: "scalar", name }));

export const { type: anyType, pointer: anyPointer } = fc.letrec((tie) => {
  const list = fc.array(tie("type"), { maxLength: 3 });
  const signature = fc.record({
    kind: fc.constant("function"),
    result: fc.oneof(fc.constant({ kind: "void" }), tie("type")),
    parameters: list,
    isVariadic: fc.boolean(),
  });
  return {
    pointer: fc.record({
      kind: fc.constant("pointer"),
      pointee: fc.oneof({ arbitrary: tie("type"), weight: 4 }, signature),
      space: fc.constantFrom(undefined, 0, 1, 270),
    }),
    type: fc.oneof(
      { maxDepth: 4, depthIdentifier: "type" },
      scalar,
      fc.constantFrom(...NAMES).map((name) => ({ kind: "named", name })),
      tie("pointer"),
      fc.record({ kind: fc.constant("array"), count: fc.nat(9), element: tie("type") }),
      fc.record({
        kind: fc.constantFrom("vector", "scalable"),
        count: fc.constant(2),
        element: fc.oneof(scalar, tie("pointer")),
      }),
      fc.record({ kind: fc.constantFrom("struct", "packed"), members: list }),
    ),
  };
});

/** `gap` goes before each star. */
export function print(type, opaque, gap = "") {
  const inner = (part) => print(part, opaque, gap);
  switch (type.kind) {
    case "void":
      return "void";
    case "scalar":
      return type.name;
    case "named":
      return `%${type.name}`;
    case "pointer":
      if (opaque) return type.space ? `ptr addrspace(${type.space})` : "ptr";
      return `${inner(type.pointee)}${type.space === undefined ? "" : ` addrspace(${type.space})`}${gap}*`;
    case "array":
      return `[${type.count} x ${inner(type.element)}]`;
    case "vector":
      return `<${type.count} x ${inner(type.element)}>`;
    case "scalable":
      return `<vscale x ${type.count} x ${inner(type.element)}>`;
    case "function":
      return `${inner(type.result)} (${[...type.parameters.map(inner), ...(type.isVariadic ? ["..."] : [])].join(", ")})`;
    default: {
      const body = type.members.length > 0 ? `{ ${type.members.map(inner).join(", ")} }` : "{}";
      return type.kind === "packed" ? `<${body}>` : body;
    }
  }
}

export function mangle(type, opaque) {
  const inner = (part) => mangle(part, opaque);
  switch (type.kind) {
    case "void":
      return "isVoid";
    case "scalar":
      return SCALARS[type.name];
    case "named":
      return `s_${type.name}s`;
    case "pointer":
      return `p${type.space ?? 0}${opaque ? "" : inner(type.pointee)}`;
    case "function":
      return `f_${[type.result, ...type.parameters].map(inner).join("")}${type.isVariadic ? "vararg" : ""}f`;
    case "struct":
    case "packed":
      return `sl_${type.members.map(inner).join("")}s`;
    default:
      return `${{ array: "a", vector: "v", scalable: "nxv" }[type.kind]}${type.count}${inner(type.element)}`;
  }
}
