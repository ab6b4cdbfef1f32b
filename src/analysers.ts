import type { Analyser } from "./engine/analyser.js";

/** Gives each family of rules to the analyser that runs it. */
export const ANALYSERS: readonly Analyser[] = [];
