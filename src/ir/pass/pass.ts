import { blaming } from "../../engine/errors.js";
import type { Proposal, Status } from "../../engine/finding.js";
import type { Options } from "../../engine/options.js";
import type { Edit } from "../../text/edits.js";
import { IrFile } from "../file.js";
import { keepCapturesDefined } from "../filecheck/captures.js";
import type { Claim, IrRule, Reporter, Visitor } from "../rule.js";
import type { IrDocument, Triggers } from "../syntax/document.js";
import { lineEndAt, lineStartAt } from "../syntax/lines.js";
import type { Statement } from "../syntax/statement.js";
import type { Pointer } from "../syntax/types.js";
import { dispatch, scheduleOf } from "./dispatch.js";
import { FastPath } from "./fast-path.js";
import { starlessPattern } from "./prefilter.js";
import { findTriggers, triggersAt } from "./triggers.js";

interface PassContext {
  readonly options: Options;
  /** Offsets are the document's. */
  accepts(rule: string, offset: number): boolean;
}

/** Runs the IR rules over a document. */
export function runIrPass(document: IrDocument, rules: readonly IrRule[], context: PassContext): Proposal[] {
  const { text } = document;
  const offsets = findTriggers(text, starlessPattern(rules, text));
  if (offsets.length === 0 && !rules.some((rule) => rule.wants?.(text, context.options))) return [];

  const file = new IrFile(document);
  const proposals: Proposal[] = [];
  const claims = new Map<Pointer, Claim>();
  const schedule = scheduleOf(rules);
  const visitors = schedule.rules.map((rule) =>
    blaming(rule.id, () => rule.visit(file, reporterFor(rule, file, context, proposals, claims), context.options)),
  );
  const mayBePlain = !context.options.dropIrCasts && !file.expectsParseError;
  const plainVisitors = visitors.filter((visitor) => visitor.statement);
  const hasPlainLines = mayBePlain && plainVisitors.every((visitor) => visitor.plainLine);
  const fastPath = hasPlainLines ? new FastPath(file, rules) : undefined;
  readRegions(file, triggersAt(offsets), fastPath, plainVisitors, (statement) => {
    dispatch(statement, schedule, visitors);
    if (claims.size > 0) claims.clear();
  });
  for (const [rank, { id }] of schedule.rules.entries()) blaming(id, () => visitors[rank]?.finish?.());
  return keepCapturesDefined(file, outsideRemovedLines(text, proposals, context), context.accepts);
}

function readRegions(
  file: IrFile,
  triggers: Triggers,
  fastPath: FastPath | undefined,
  plainVisitors: readonly Visitor[],
  visit: (statement: Statement) => void,
): void {
  for (const region of file.document.regions(triggers)) {
    const isCode = region.kind === "code";
    const directive = isCode ? undefined : file.directiveIn(region);
    const edits = isCode ? fastPath?.codeEdits(region) : directive && fastPath?.checkEdits(directive);
    if (edits) for (const visitor of plainVisitors) visitor.plainLine?.(edits);
    else {
      const statement = isCode ? file.code(region) : file.comment(region, directive);
      if (statement) visit(statement);
    }
  }
}

/** Nothing needs saying about a line that another edit removes. */
function outsideRemovedLines(text: string, proposals: Proposal[], context: PassContext): Proposal[] {
  const removers = new Map<number, Proposal>();
  for (const proposal of proposals) {
    const edit = proposal.isFinal ? undefined : proposal.edits?.[0];
    const removesLine = edit && edit.text === "" && text[edit.end - 1] === "\n";
    if (removesLine && context.accepts(proposal.rule, proposal.offset)) removers.set(edit.start, proposal);
  }
  if (removers.size === 0) return proposals;
  return proposals.filter((proposal) => (removers.get(lineStartAt(text, proposal.offset)) ?? proposal) === proposal);
}

/** A proposal to which the rest of its line may add. */
interface OpenProposal extends Proposal {
  readonly edits: Edit[] | undefined;
  isFinal: boolean;
}

function reporterFor(
  rule: IrRule,
  file: IrFile,
  context: PassContext,
  proposals: Proposal[],
  claims: Map<Pointer, Claim>,
): Reporter {
  const { text } = file;
  const latest: Partial<Record<Status, { proposal: OpenProposal; start?: number; end: number }>> = {};
  /** It keeps `edits`, and may add to them. */
  const add = (status: Status, offset: number, message: string, edits?: Edit[], isFinal = false) => {
    const line = latest[status];
    if (line && offset < line.proposal.offset) line.start ??= lineStartAt(text, line.proposal.offset);
    if (line && offset >= (line.start ?? line.proposal.offset) && offset <= line.end) {
      for (const edit of edits ?? []) line.proposal.edits?.push(edit);
      line.proposal.isFinal &&= isFinal;
      return;
    }
    const proposal = { rule: rule.id, status, offset, message, edits, isFinal };
    latest[status] = { proposal, start: undefined, end: lineEndAt(text, offset) };
    proposals.push(proposal);
  };
  const leaveForTest = (offset: number, what: string) =>
    add("note", offset, `This test expects an error from the parser, so this is left to you. ${what}`);
  const manual = (offset: number, message: string) =>
    file.expectsParseError ? leaveForTest(offset, message) : add("manual", offset, message);
  const note = (offset: number, message: string) => add("note", offset, message);
  const accepts = (offset: number) => context.accepts(rule.id, offset);
  return {
    fix: (offset, message, edits) =>
      !rule.respells && file.expectsParseError
        ? leaveForTest(offset, message)
        : add("fixed", offset, message, edits.slice()),
    settle: (message, edit) => add("fixed", edit.start, message, [edit], true),
    manual,
    note,
    leave: ({ setting }, offset, message) => (setting === "code" ? manual : note)(offset, message),
    accepts,
    reads(pointer, offset) {
      if (!accepts(offset) && !file.expectsParseError) claims.set(pointer, { rule: rule.id, isTaken: false });
    },
    takes(pointer, offset) {
      if (!file.expectsParseError) claims.set(pointer, { rule: rule.id, isTaken: accepts(offset) });
    },
    claimOn: (pointer) => (claims.size > 0 ? claims.get(pointer) : undefined),
  };
}
