// Compiles against one LLVM. What every batch shares is built once, and kept in the temporary folder.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

const CLANG = "/usr/bin/clang++-14";

export const TARGETS = {
  typed: { llvm: 13, flags: [] },
  /** Assertions are off, since a fixed site disagrees with a pointer whose cast is gone. */
  erased: { llvm: 13, flags: ["-DERASED", "-DNDEBUG"] },
  opaque: { llvm: 16, flags: [] },
  newest: { llvm: 22, flags: [], syntaxOnly: true },
};

const LANGUAGES = {
  cpp: { kind: "c++", flags: ["-std=c++17", "-w", "-fno-exceptions", "-fno-rtti", "-fpch-instantiate-templates"] },
  c: {
    kind: "c",
    flags: ["implicit-function-declaration", "incompatible-pointer-types", "int-conversion"].map(
      (name) => `-Werror=${name}`,
    ),
  },
};

export function execute(command, args, options = {}) {
  return new Promise((resolve, reject) =>
    execFile(command, args, { maxBuffer: 2 ** 30, ...options }, (error, stdout, stderr) =>
      error && typeof error.code !== "number" ? reject(error) : resolve({ ok: !error, stdout, stderr }),
    ),
  );
}

const prefix = (target) => `/usr/lib/llvm-${target.llvm}`;
const own = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

export class Toolchain {
  #target;
  #folder;
  #made = new Map();

  constructor(target) {
    this.#target = target;
    const installed = [CLANG, `${prefix(target)}/include/llvm/IR/IRBuilder.h`].map((path) => statSync(path).ctimeMs);
    const inputs = JSON.stringify([target, LANGUAGES, installed, own("prelude.h"), own("driver.cpp")]);
    const key = createHash("sha256").update(inputs).digest("hex").slice(0, 16);
    this.#folder = join(tmpdir(), `opaquify-generator-${userInfo().uid}`, key);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
  }

  get runs() {
    return !this.#target.syntaxOnly;
  }

  #clang(language, ...args) {
    const common = [
      "-isystem",
      `${prefix(this.#target)}/include`,
      "-ferror-limit=0",
      "-ftemplate-backtrace-limit=0",
      "-fno-caret-diagnostics",
      "-fno-spell-checking",
    ];
    return execute(CLANG, [...common, ...this.#target.flags, ...LANGUAGES[language].flags, ...args]);
  }

  /** A file of the cache. It appears whole, so runs at the same time can share the folder. */
  #cached(name, make) {
    const build = async () => {
      const path = join(this.#folder, name);
      if (existsSync(path)) return path;
      const result = await make(`${path}.${process.pid}`);
      if (result?.ok === false)
        throw new Error(`Cannot build ${name} for LLVM ${this.#target.llvm}:\n${result.stderr}`);
      renameSync(`${path}.${process.pid}`, path);
      return path;
    };
    if (!this.#made.has(name)) this.#made.set(name, build());
    return this.#made.get(name);
  }

  #copy(name) {
    return this.#cached(name, (output) => writeFileSync(output, own(name)));
  }

  async compile(language, source, output) {
    const { kind } = LANGUAGES[language];
    const header = await this.#cached(`${language}.pch`, async (pch) =>
      this.#clang(
        language,
        "-Xclang",
        "-fno-pch-timestamp",
        "-x",
        `${kind}-header`,
        await this.#copy("prelude.h"),
        "-o",
        pch,
      ),
    );
    const action = this.runs ? ["-c", "-o", output] : ["-fsyntax-only"];
    return this.#clang(language, "-include-pch", header, "-x", kind, source, ...action);
  }

  async link(objects, output) {
    const driver = await this.#cached("driver.o", async (object) =>
      this.compile("cpp", await this.#copy("driver.cpp"), object),
    );
    const library = [`-L${prefix(this.#target)}/lib`, `-lLLVM-${this.#target.llvm}`];
    return execute(CLANG, ["-fuse-ld=gold", driver, ...objects, ...library, "-o", output]);
  }
}
