/** Reads what `probe/probe.h` stored. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { append } from "../text/groups.js";
import { asUnicode } from "../workspace/content.js";
import type { Site } from "./format.js";

interface Fact {
  /** A type; a wrong type and its pointee; no type could be read; the operands are foreign to LLVM. */
  readonly kind: "T" | "W" | "U" | "F";
  readonly texts: readonly string[];
}

function factsBySite(folder: string): Map<number, Fact[]> {
  const facts = new Map<number, Fact[]>();
  // A name with a dot is a draft, whose process ended before it was complete.
  const stored = readdirSync(folder).filter((name) => !name.startsWith("."));
  for (const fact of stored.map((name) => readFileSync(join(folder, name), "latin1")).sort()) {
    const [head = "", ...texts] = asUnicode(fact).split("\0");
    const [site, kind] = head.split(" ") as [string, Fact["kind"]];
    append(facts, Number(site), { kind, texts });
  }
  return facts;
}

/** The sites with what was seen at each, and without those that turned out only to share a name with LLVM's. */
export function withFacts(sites: readonly Site[], folder: string): Site[] {
  const facts = factsBySite(folder);
  return sites.flatMap((site, id) => {
    const seen = facts.get(id) ?? [];
    if (seen.length > 0 && seen.every(({ kind }) => kind === "F")) return [];
    const textsOf = (wanted: Fact["kind"]) => seen.filter(({ kind }) => kind === wanted).map(({ texts }) => texts);
    const wrong = textsOf("W").map(([given = "", pointee = ""]) => ({ given, pointee }));
    const unread = textsOf("U").length > 0;
    return { ...site, types: textsOf("T").flat(), ...(wrong.length > 0 && { wrong }), ...(unread && { unread }) };
  });
}
