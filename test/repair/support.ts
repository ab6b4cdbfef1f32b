import { chmodSync, existsSync } from "node:fs";
import { folder } from "../support/command.js";

export const lines = (...all) => `${all.join("\n")}\n`;

/** A project with stand-ins for LLVM's tools in `bin`. Each logs its call, and then runs its script. */
export function withTools(files, scripts = {}) {
  const project = folder(files);
  for (const [tool, script] of Object.entries({ opt: "", FileCheck: "", ...scripts })) {
    // The first calls only find out how to pick a pointer mode.
    const probe = 'case "$*" in *probe.ll*) exit 0;; esac';
    project.put(`bin/${tool}`, lines("#!/bin/sh", probe, `echo "${tool} $*" >> '${project.path("calls")}'`, script));
    chmodSync(project.path(`bin/${tool}`), 0o755);
  }
  const calls = () => (existsSync(project.path("calls")) ? project.read("calls").trim().split("\n") : []);
  return { ...project, calls };
}
