import type { IrFile } from "../file.js";

const TYPED_POINTER = /(?:\bi\d+|addrspace\\?\(\d+\\?\)|%struct\.[\w.]+|%%\w+)\\{0,2}\*|\bllvm\.[\w.]+\.p\d+[a-z]/;

/** Where a `RUN` line hands a typed pointer to `grep`, `sed` or FileCheck's `-D`. */
export function typedPointersInCommands({ text, runs }: IrFile): number[] {
  return runs.flatMap(({ lines }) =>
    lines.flatMap(({ start, end }) => {
      const index = text.slice(start, end).search(TYPED_POINTER);
      return index < 0 ? [] : [start + index];
    }),
  );
}
