// Preloaded into a measured process: writes its peak resident memory, in bytes, to descriptor 3.
const { existsSync, readFileSync, writeSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

function peakKibibytes() {
  if (!existsSync("/proc/self/status")) return process.resourceUsage().maxRSS;
  // On Linux, maxRSS starts at the size of the parent process.
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]);
}

if (isMainThread) process.on("exit", () => writeSync(3, String(peakKibibytes() * 1024)));
