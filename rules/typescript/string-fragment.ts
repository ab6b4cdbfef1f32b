import { OPAQUE_BY_DEFAULT } from "../../src/engine/options.js";
import { HOLE } from "../../src/hosts/embedded.js";
import type { TypeScriptRule } from "../../src/hosts/typescript/rule.js";

const POINTEE = String.raw`\b(?:i\d+|half|bfloat|float|double|\w*fp\d+)|%[\w.]+|(?<![*/.])${HOLE}|[\w${HOLE}*] ?[\]>}]`;
const POINTER_TYPE = new RegExp(String.raw`(?:${POINTEE}|addrspace\([\d${HOLE}]+\))\*+(?=$|[\s,)\]>}])`);
const TYPED_INTRINSIC = new RegExp(String.raw`\bllvm\.[\w.]{1,200}?\.(?:v\d+)?p\d+[a-z${HOLE}]`);
const WORKS_ON_A_TYPE =
  /^\.repeat$|(?:[Tt]ype|[Tt]y\b).{0,30}(?:\.(?:endsWith|includes|indexOf|lastIndexOf|replace|replaceAll|split|concat)| \+=)$/;

export default {
  id: "string-fragment",
  summary: "Point out strings that look like typed pointers in a TypeScript, JavaScript or C++ file that emits IR.",
  reason:
    "From LLVM 15 a pointer is spelled `ptr`. A fragment may never reach the IR, or other code may take it apart " +
    "to get the pointee back, so it is not edited.",
  minLlvm: OPAQUE_BY_DEFAULT,
  example: {
    file: "emit.ts",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the example is TypeScript source
    before: "const alloca = (name, type) => `${name} = alloca ${type}`;\nconst pointerTo = (type) => `${type}*`;\n",
  },

  visitFragment({ value, user }) {
    if (POINTER_TYPE.test(value)) {
      return "This looks like a typed pointer. If it reaches the IR, write `ptr`, and keep the pointee apart where code needs it.";
    }
    if (TYPED_INTRINSIC.test(value)) {
      return "This looks like an intrinsic's name with a typed pointer. Drop the pointee from its suffix: `p0i8` becomes `p0`.";
    }
    if (value !== "*" || !WORKS_ON_A_TYPE.test(user)) return undefined;
    return "This seems to handle the star of a pointer type, and `ptr` has none. Keep the pointee apart from the type's spelling.";
  },
} satisfies TypeScriptRule;
