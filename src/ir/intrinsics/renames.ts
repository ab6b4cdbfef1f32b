import { applyEdits, type Edit } from "../../text/edits.js";
import { groupBy } from "../../text/groups.js";
import { lastAtOrBefore, type Range } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import type { Statement } from "../syntax/statement.js";
import { declarationAround, type IntrinsicUse, renaming, signatureOf } from "./uses.js";

interface Declaration extends Range {
  readonly signature: string;
}

/** All that one module says about one name. */
export interface Intrinsic {
  readonly name: string;
  /** At offsets in the name. */
  edits: readonly Edit[];
  /** Where the name starts, in code and in comments. */
  readonly inCode: number[];
  readonly inComments: number[];
  declaration?: Declaration;
  /** Where a check line expects the declaration. */
  checkedDeclaration?: number;
}

export function newNameOf({ name, edits }: Pick<Intrinsic, "name" | "edits">): string {
  return applyEdits(name, edits);
}

/** Gathers the uses of each intrinsic, so that a name changes everywhere or nowhere. */
export class IntrinsicTable {
  /** One map for each module: a test may hold several, for `split-file`. */
  readonly modules: Map<string, Intrinsic>[];
  private readonly starts: number[];

  constructor({ document }: IrFile) {
    this.starts = [0, ...document.modules.slice(1).map(({ start }) => start)];
    this.modules = this.starts.map(() => new Map());
  }

  add(statement: Statement, use: IntrinsicUse): Intrinsic {
    const { name, start } = use;
    const module = this.modules[lastAtOrBefore(this.starts, start)] as Map<string, Intrinsic>;
    const intrinsic = module.get(name) ?? { name, edits: [], inCode: [], inComments: [] };
    module.set(name, intrinsic);
    const isCode = statement.setting === "code";
    const declaration = declarationAround(statement, use);
    const isDeclaration = declaration !== undefined;
    if (intrinsic.edits.length === 0 || (isCode && (isDeclaration || intrinsic.inCode.length === 0))) {
      const edits = renaming(statement, use);
      if (edits.length > 0) intrinsic.edits = edits;
    }
    (isCode ? intrinsic.inCode : intrinsic.inComments).push(start);
    if (declaration && isCode) intrinsic.declaration ??= { ...declaration, signature: signatureOf(statement, use) };
    if (isDeclaration && statement.directive && statement.directive.suffix !== "NOT")
      intrinsic.checkedDeclaration ??= start;
    return intrinsic;
  }
}

/** Groups the intrinsics of a module that end up with one name, in the order of their declarations. */
export function byNewName(module: ReadonlyMap<string, Intrinsic>): Intrinsic[][] {
  const place = ({ declaration }: Intrinsic) => declaration?.start ?? Number.MAX_SAFE_INTEGER;
  const declared = [...module.values()].sort((a, b) => place(a) - place(b));
  return [...groupBy(declared, newNameOf).values()];
}
