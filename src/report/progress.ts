import { grouped, type Style } from "./style.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;

/** A bar for long runs in a terminal. It uses no escape codes, only the carriage return. */
export class ProgressBar {
  private nextDraw: number;
  private width = 0;

  constructor(
    private readonly style: Style,
    private readonly total: number,
    private readonly now: () => number = Date.now,
  ) {
    this.nextDraw = now() + QUIET_MS;
  }

  /** What to print to show this many files as done; empty when it is too early. */
  draw(done: number): string {
    if (!this.style.isTerminal || this.now() < this.nextDraw) return "";
    this.nextDraw = this.now() + REDRAW_MS;
    const count = ` ${grouped(done)}/${grouped(this.total)} files`;
    const cells = Math.max(0, Math.min(40, this.style.columns - count.length - 3));
    const line = `[${"#".repeat(Math.floor((cells * done) / this.total)).padEnd(cells, "-")}]${count}`;
    this.width = line.length;
    return `\r${line}`;
  }

  /** What to print before any other output. */
  erase(): string {
    const blanks = " ".repeat(this.width);
    this.width = 0;
    return blanks && `\r${blanks}\r`;
  }
}
