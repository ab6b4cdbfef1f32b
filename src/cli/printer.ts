import { Agenda } from "../report/agenda.js";
import type { MachineFormat } from "../report/machine-format.js";
import { ProgressBar } from "../report/progress.js";
import type { Rendering } from "../report/render.js";
import type { Tally } from "../report/tally.js";
import { problemLine } from "../report/text.js";
import type { Plan } from "../run/plan.js";
import type { Listener } from "../run/run.js";
import type { Problem } from "../workspace/problem.js";
import type { Streams } from "./output.js";

/** Streams a run to stdout and stderr. */
export class Printer implements Listener {
  hasPrinted = false;
  /** Empty unless stderr is a terminal. */
  readonly agenda = new Agenda();
  private done = 0;
  private readonly bar: ProgressBar;
  private testBar: ProgressBar | undefined;

  constructor(
    private readonly streams: Streams,
    private readonly plan: Plan,
    private readonly format?: MachineFormat,
  ) {
    this.bar = new ProgressBar(streams.stderr.style, plan.tasks.length);
  }

  tested(done: number, total: number): void {
    this.testBar ??= new ProgressBar(this.streams.stderr.style, total);
    void this.streams.stderr.write(done < total ? this.testBar.draw(done) : this.testBar.erase());
  }

  begin(): void {
    if (this.format) void this.streams.stdout.write(this.format.head(this.plan.cwd));
  }

  async file({ stdout: out = [], stderr: err = [], items = [] }: Rendering): Promise<boolean> {
    this.agenda.add(items);
    const { stdout, stderr } = this.streams;
    if (err.length > 0 || (out.length > 0 && stdout.style.isTerminal)) await stderr.write(this.bar.erase());
    if (out.length > 0) {
      if (this.format && this.hasPrinted) await stdout.write(this.format.separator);
      this.hasPrinted = true;
    }
    for (const chunk of out) await stdout.write(chunk);
    for (const chunk of err) await stderr.write(chunk);
    // A machine format leaves its line open, which a bar on the same terminal would overwrite.
    const bar = this.format && stdout.style.isTerminal ? "" : this.bar.draw(++this.done);
    if (bar) await stderr.write(bar);
    return !stdout.isClosed;
  }

  problem(problem: Problem): void {
    const { stderr } = this.streams;
    void stderr.write(this.bar.erase() + problemLine(problem, stderr.style));
  }

  async end(tally: Tally): Promise<void> {
    await this.streams.stderr.write(this.bar.erase());
    if (this.format) await this.streams.stdout.write(this.format.tail(tally));
  }
}
