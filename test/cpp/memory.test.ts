import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cppRules } from "../../rules/registry.generated.js";
import { migrateProject } from "../../src/cpp/migrate.js";
import { migrateAll } from "../support/migrate.js";
import { HEAD } from "./support.js";

const forgetful = (targets, checkout) => migrateProject(targets, checkout, cppRules, 0);

const samples = ["cases/provable", "cases/tidy", "cases/traps"].flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder))
    .filter((name) => /^[\w-]+\.c(?:pp)?$/.test(name))
    .map((name) => [name, readFileSync(join(import.meta.dirname, folder, name), "latin1")]),
);

test.each(samples)("%s comes out the same when all lowered code is forgotten after each trigger", (name, text) => {
  const files = { [`/p/${name}`]: text };
  expect(migrateAll(files, {}, undefined, forgetful)).toEqual(migrateAll(files));
});

const PROJECT = {
  "/p/make.h": `${HEAD}Value *make(IRBuilder<> &B, Value *Raw, Type *T);\n`,
  "/p/make.cpp": `#include "make.h"
Value *make(IRBuilder<> &B, Value *Raw, Type *T) { return B.CreateBitCast(Raw, T->getPointerTo()); }
`,
  "/p/use.cpp": `#include "make.h"
Value *use(IRBuilder<> &B, Value *Raw) { return B.CreateLoad(make(B, Raw, B.getInt32Ty())); }
`,
};

test("a record stays for a site in a file that is not named, though the code between is forgotten", () => {
  const { text } = migrateAll(PROJECT, {}, ["/p/make.cpp"], forgetful)["/p/make.cpp"];
  expect(text).toBe(PROJECT["/p/make.cpp"]);
});

test("it goes together with that site", () => {
  const results = migrateAll(PROJECT, {}, undefined, forgetful);
  expect(results["/p/make.cpp"].text).not.toContain("CreateBitCast");
  expect(results).toEqual(migrateAll(PROJECT));
});
