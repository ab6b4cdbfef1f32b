// Runs the probes of opaquify-trace in programs that are built against real LLVM.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkout } from "../trace/support.js";

const read = (name) => readFileSync(new URL(`traced/${name}`, import.meta.url), "utf8");
const lineOf = (text, piece) => text.split("\n").findIndex((line) => line.includes(piece)) + 1;

function build(name, version) {
  const compiler = name.endsWith(".c") ? "gcc -std=c99" : `g++ -std=c++${version < 16 ? 14 : 17}`;
  const llvm = `/usr/lib/llvm-${version}`;
  const warnings = "-Wall -Wextra -pedantic -Werror -Wno-deprecated-declarations";
  return `${compiler} ${warnings} -isystem ${llvm}/include ${name} -L${llvm}/lib -lLLVM-${version} -pthread -o emit`;
}

function expectMarkedTypes(dir, name, trace) {
  const marks = [...read(name).split("\n").entries()].flatMap(([index, line]) => {
    const types = /(?:\/\/|\/\*) expect: (.*?)(?: \*\/)?$/.exec(line)?.[1];
    return types ? [[index + 1, types]] : [];
  });
  const sites = dir.sites(trace).filter(({ path }) => path === name);
  expect(sites.map(({ line, types }) => [line, types.join(" | ")])).toEqual(expect.arrayContaining(marks));
}

test("C: a migration is checked from LLVM 13 to 22, and a wrong type is named on both", () => {
  const dir = checkout({ "emit.c": read("emit.c") });
  const record = (out, version, run = "./emit") => dir.record(out, `${build("emit.c", version)}; ${run}`);
  const plain = dir.exec("sh", ["-ec", `${build("emit.c", 13)}; ./emit; rm emit`]).stdout;
  const never = `emit.c:${lineOf(read("emit.c"), '"never"')}: never reached: LLVMBuildLoad2\n`;
  expect(record("before", 13, "./emit > /dev/null & ./emit; wait")).toMatchObject({ code: 0, stdout: plain + never });
  expectMarkedTypes(dir, "emit.c", "before");

  expect(record("crashed", 13, "CRASH=1 ./emit").code).toBe(2);
  expect(dir.sites("crashed")).toEqual(dir.sites("before"));

  dir.opaquify(["--min-llvm", "13", "--write"]);
  const migrated = dir.read("emit.c");
  expect(record("after", 22).code).toBe(0);
  expect(dir.trace(["compare", "before", "after"])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^5 sites/),
  });

  dir.put(
    "emit.c",
    `\n${migrated.replace(/LLVMBuildLoad2\(b, .*, word, "value"/, 'LLVMBuildLoad2(b, pair, word, "value"')}`,
  );
  const at = `emit.c:${lineOf(dir.read("emit.c"), '"value"')}`;
  expect(record("typed", 13)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(
      `${at}: wrong type: LLVMBuildLoad2 is given %Pair { i32, i32 addrspace(3)* }, but its pointer points to i32\n`,
    ),
  });
  expect(record("opaque", 22).code).toBe(0);
  expect(dir.trace(["compare", "before", "opaque"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(
      `${at}: changed type: LLVMBuildLoad2 was i32, is %Pair { i32, ptr addrspace(3) }\n`,
    ),
  });
});

test("C++: each kind of operand is read, the IR stays, and one source is checked on LLVM 13 and 22", () => {
  const source = read("emit.cpp");
  const dir = checkout({ "emit.cpp": source, "fragment.inc": "B.CreateLoad(I64, Long);\n" });
  const plain = dir.exec("sh", ["-ec", `${build("emit.cpp", 13)}; ./emit; rm emit`]).stdout;
  const at = `emit.cpp:${lineOf(source, "CreateLoad(Guess")}`;

  const { code, stdout } = dir.record("before", `${build("emit.cpp", 13)}; ./emit; WRONG=1 ./emit > /dev/null`);
  expect([code, stdout.slice(0, plain.length)]).toEqual([1, plain]);
  expect(stdout.match(/.*wrong type.*/g)).toEqual([
    `${at}: wrong type: CreateLoad is given i64, but its pointer points to i32`,
  ]);
  // What is left is the trace of the right run alone.
  dir.put("before", dir.read("before").replace(/"i32","i64"\],"wrong":\[.*?\]/, '"i32"]'));
  expectMarkedTypes(dir, "emit.cpp", "before");
  expect(dir.sites("before").map(({ line }) => line)).not.toContain(lineOf(source, "Client()"));

  expect(dir.record("after", `${build("emit.cpp", 22)}; ./emit; WRONG=1 ./emit`).code).toBe(0);
  const report = JSON.parse(dir.trace(["compare", "--format", "json", "before", "after"]).stdout);
  expect(report.differences.map(({ path, line, message }) => `${path}:${line} ${message}`)).toEqual([
    `${at} was i32, is i64`,
  ]);
  expect(report.summary.same).toBe(dir.sites("before").filter(({ types }) => types.length > 0).length - 1);
});

test("a call that only shares its name with LLVM's builds and links without LLVM", () => {
  const source =
    "struct Rpc { int CreateCall(int *id, int n) { return *id + n; } };\nint main() { int id = 0; return Rpc().CreateCall(&id, id); }\n";
  const dir = checkout({ "rpc.cpp": source });
  dir.record("out", "g++ -std=c++11 -Wall -Werror rpc.cpp; ./a.out");
  expect(JSON.parse(dir.read("out"))).toMatchObject({ passed: true, sites: [] });
});
