import { ALL_FUNCTIONS } from "../llvm/functions.js";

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
export const CALLS: ReadonlyMap<string, Call> = new Map(
  ALL_FUNCTIONS.flatMap(({ name, owner, signature }): [string, Call][] => {
    if (!signature || owner === "clang") return [];
    const { family, at: position, successor } = signature;
    if (owner === "c") return [[name, { family, api: "c", position, isTyped: !successor }]];
    return [
      [
        owner === `${name}::` ? `new ${name}` : owner.endsWith("::") ? owner + name : name,
        { family, api: "c++", position },
      ],
    ];
  }),
);
