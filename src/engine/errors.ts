/** The input is one that the tool declines, such as one past a limit. The message names the cause. */
export class Refusal extends Error {}

/** A bug of ours. The file stays as it was. */
export class RuleFailure extends Error {
  constructor(rule: string, problem: string, cause?: unknown) {
    super(`internal error in rule ${rule}: ${problem}`, { cause });
  }
}

/** What a rule's own code threw, with the rule's name on it. */
export function blamed(rule: string, error: unknown): Error {
  if (error instanceof Refusal || error instanceof RuleFailure) return error;
  return new RuleFailure(rule, error instanceof Error ? error.message : String(error), error);
}

/** Runs a rule's own code, so that what it throws carries its name. */
export function blaming<T>(rule: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw blamed(rule, error);
  }
}
