export const RUNTIME = `
declare i32 @puts(i8*)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
`;

export function load(result: string, type: string, address: string): string {
  return `${result} = load ${type}, ${type}* ${address}`;
}

export function store(type: string, value: string, space: number, address: string): string {
  return `store ${type} ${value}, ${type} addrspace(${space})* ${address}`;
}

// Other code may take these apart again, so they are only pointed out.
export const STRING_TYPE = "i8*";
export const pointerTo = (type: string): string => `${type}*`;
