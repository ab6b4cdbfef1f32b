import { C_SIGNATURES, CPP_SIGNATURES } from "../cpp/llvm/signatures.js";

/** A function of LLVM's that needs or takes an element type. */
export interface Call {
  /** Calls of one family may stand for each other across a migration. */
  readonly family: string;
  readonly api: "c" | "c++";
  /** The position of the type or, where there is none, of the pointer. */
  readonly position: number;
  /** Known in C, by the name. In C++ the operands decide. */
  readonly isTyped?: boolean;
}

/** By name. A static function is `Owner::name`, and a constructor `new Class`. */
export const CALLS: ReadonlyMap<string, Call> = new Map([
  ...[...CPP_SIGNATURES].map(([name, { family }]): [string, Call] => [
    /^\w+Inst$/.test(name) ? `new ${name}` : name,
    { family, api: "c++", position: 0 },
  ]),
  ...[...C_SIGNATURES].flatMap(([name, { family }]): [string, Call][] => {
    const call = { family, api: "c", position: name.startsWith("LLVMBuild") ? 1 : 0 } as const;
    return [
      [name, { ...call, isTyped: false }],
      [`${name}2`, { ...call, isTyped: true }],
    ];
  }),
]);
