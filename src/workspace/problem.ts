import { getSystemErrorMap } from "node:util";

/**
 * Why a path was not migrated. An `error` is a failure, a `conflict` waits for a person, and a
 * `skipped` path holds nothing that the tool should edit.
 */
export interface Problem {
  readonly kind: "error" | "conflict" | "skipped";
  readonly path: string;
  readonly message: string;
}

/** A mistake in the arguments or the configuration. Nothing has been written. */
export class UsageError extends Error {}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The cause in a few words, without the system call and path that Node adds. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || error.message;
}

/** A file that is left as it is, through no failure. */
export class PassedOver extends Error {
  constructor(
    readonly kind: Exclude<Problem["kind"], "error">,
    reason: string,
  ) {
    super(reason);
  }
}
