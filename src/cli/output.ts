import { PLAIN, type Style } from "../report/style.js";
import { codeOf } from "../workspace/problem.js";

/** stdout or stderr. Once a write fails, the rest is dropped. */
export class Output {
  readonly style: Style;
  isClosed = false;
  /** Why output was lost. A reader that went away, as `head` does, is no failure. */
  failure: Error | undefined;

  constructor(private readonly stream: NodeJS.WriteStream) {
    const hasColour = !process.env.NO_COLOR && process.env.TERM !== "dumb";
    this.style = stream.isTTY ? { isTerminal: true, hasColour, columns: stream.columns || PLAIN.columns } : PLAIN;
    // Each write's own callback hears of the error.
    stream.on("error", () => {});
  }

  /** Settles once the data has left, so that a slow reader holds the run back. */
  write(data: string | Uint8Array): Promise<void> {
    return new Promise((resolve) => {
      if (this.isClosed || data.length === 0) return resolve();
      this.stream.write(data, (error) => {
        if (error && !this.isClosed) {
          this.isClosed = true;
          if (codeOf(error) !== "EPIPE" && codeOf(error) !== "ECONNRESET") this.failure = error;
        }
        resolve();
      });
    });
  }
}

export interface Streams {
  readonly stdout: Output;
  readonly stderr: Output;
}
