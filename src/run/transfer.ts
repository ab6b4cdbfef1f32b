import type { Outcome } from "./job.js";

/** The blocks of bytes that an outcome holds. */
function bytesIn({ stdout = [], stderr = [], replacement }: Outcome): Uint8Array[] {
  return [...stdout, ...stderr, ...(replacement ? [replacement.before, replacement.after] : [])];
}

export function sizeOf(outcome: Outcome): number {
  return bytesIn(outcome).reduce((sum, bytes) => sum + bytes.length, outcome.result?.diff.length ?? 0);
}

/** The memory that can move to another thread without a copy. Small buffers share a pool, which has to stay. */
export function transferablesIn(outcomes: readonly Outcome[]): ArrayBuffer[] {
  const whole = outcomes
    .flatMap(bytesIn)
    .filter((bytes) => bytes.length === bytes.buffer.byteLength && bytes.length > Buffer.poolSize);
  return whole.map((bytes) => bytes.buffer as ArrayBuffer);
}
