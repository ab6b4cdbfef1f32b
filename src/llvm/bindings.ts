/** The calls that take an element type in LLVM's bindings for Rust and Python. */
import { C_API } from "./c-api.js";

/** llvm-sys has the C API's own names. Each of these has a successor with a `2` after its name. */
export const LLVM_SYS: readonly string[] = C_API.filter(
  ({ signature, role }) => signature?.successor || role === "alias",
).map(({ name }) => name);

/** How many arguments each of inkwell's methods has without the type. */
export const INKWELL: ReadonlyMap<string, number> = new Map([
  ["build_load", 2],
  ["build_gep", 3],
  ["build_in_bounds_gep", 3],
  ["build_struct_gep", 3],
  ["build_ptr_diff", 3],
  ["const_gep", 1],
  ["const_in_bounds_gep", 1],
]);

/** The methods of llvmlite's builder that need a type: the name of that parameter, and its place. */
export const LLVMLITE: ReadonlyMap<string, { readonly keyword: string; readonly place: number }> = new Map([
  ["load", { keyword: "typ", place: 3 }],
  ["load_atomic", { keyword: "typ", place: 4 }],
  ["gep", { keyword: "source_etype", place: 4 }],
]);
