// Small projects in which a cast in one file is the only record of the type that a load in another needs.
// Each cast is of an alloca of another type, so a run that loses a record goes on to prove a wrong one.
import fc from "fast-check";

export const HEADER = "core/emitter.h";
export const SOURCES = ["core/first.cpp", "core/second.cpp", "plugin/third.cpp"];
export const FILES = [HEADER, ...SOURCES];
/** Read as evidence, and never named. It sorts after every other file. */
const FRAGMENT = "zz/last.inc";

const record = (bits) => `B.CreateBitCast(B.CreateAlloca(B.getInt64Ty()), B.getInt${bits}Ty()->getPointerTo())`;
const load = (pointer, id) => `B.CreateLoad(${pointer}, "site${id}");`;

/** The ways from a record to a site. Each gives the lines for the class, the header, the maker's file and the user's. */
const ROUTES = {
  member: (id, cast) => ({
    members: `Value *Slot${id}; void make${id}(); void use${id}(); void other${id}();`,
    maker: `void Emitter::make${id}() { Slot${id} = ${cast}; }`,
    user: `void Emitter::use${id}() { ${load(`Slot${id}`, id)} }`,
    rival: `void Emitter::other${id}() { Slot${id} = B.CreateAlloca(B.getFloatTy()); }`,
  }),
  global: (id, cast) => ({
    header: `extern Value *Shared${id};`,
    maker: `Value *Shared${id};\nvoid make${id}(IRBuilder<> &B) { Shared${id} = ${cast}; }`,
    user: `void use${id}(IRBuilder<> &B) { ${load(`Shared${id}`, id)} }`,
    rival: `void other${id}(IRBuilder<> &B) { Shared${id} = B.CreateAlloca(B.getFloatTy()); }`,
  }),
  result: (id, cast) => ({
    header: `Value *make${id}(IRBuilder<> &B);`,
    maker: `Value *make${id}(IRBuilder<> &B) { return ${cast}; }`,
    user: `void use${id}(IRBuilder<> &B) { ${load(`make${id}(B)`, id)} }`,
  }),
  inline: (id, cast) => ({
    header: `inline Value *make${id}(IRBuilder<> &B) { return ${cast}; }`,
    user: `void use${id}(IRBuilder<> &B) { ${load(`make${id}(B)`, id)} }`,
  }),
  parameter: (id, cast) => ({
    header: `void use${id}(IRBuilder<> &B, Value *P);`,
    maker: `void make${id}(IRBuilder<> &B) { use${id}(B, ${cast}); }`,
    user: `void use${id}(IRBuilder<> &B, Value *P) { ${load("P", id)} }`,
    rival: `void other${id}(IRBuilder<> &B) { use${id}(B, B.CreateAlloca(B.getFloatTy())); }`,
  }),
};

const source = fc.constantFrom(...SOURCES);

/** A rival hands the same site a pointer of another type, from a file that is easy to overlook. */
export const trails = fc.array(
  fc.record({
    route: fc.constantFrom(...Object.keys(ROUTES)),
    bits: fc.constantFrom(8, 16, 32),
    maker: source,
    user: source,
    rival: fc.constantFrom(undefined, undefined, FRAGMENT, SOURCES.at(-1)),
  }),
  { minLength: 2, maxLength: 5 },
);

/** A trail of every route from the first source to the last, with and without a rival. */
export const EVERY_TRAIL = Object.keys(ROUTES).flatMap((route) =>
  [undefined, FRAGMENT].map((rival) => ({ route, bits: 16, maker: SOURCES[0], user: SOURCES.at(-1), rival })),
);

export function filesOf(trails) {
  const parts = trails.map(({ route, bits }, id) => ROUTES[route](id, record(bits)));
  const all = (key) => parts.flatMap((part) => part[key] ?? []);
  const linesIn = (name) =>
    parts.flatMap((part, id) =>
      ["maker", "user", "rival"].flatMap((role) => (trails[id][role] === name && part[role]) || []),
    );
  const header = [
    '#include "llvm/IR/IRBuilder.h"',
    "using namespace llvm;",
    "struct Emitter {",
    "IRBuilder<> &B;",
    ...all("members"),
    "};",
    ...all("header"),
  ];
  const others = [...SOURCES, FRAGMENT].map((name) => [name, ['#include "../core/emitter.h"', ...linesIn(name)]]);
  return Object.fromEntries([[HEADER, header], ...others].map(([name, lines]) => [name, `${lines.join("\n")}\n`]));
}

/** The element type that each fixed load was given, by the load's name. */
export function typesIn(texts) {
  const loads = texts.join("").matchAll(/CreateLoad\(\s*([^;]*?),\s*(?:\w+|make\d+\([^;]*?\)),\s*"(site\d+)"\)/g);
  return Object.fromEntries(Array.from(loads, ([, type, site]) => [site, type]));
}
