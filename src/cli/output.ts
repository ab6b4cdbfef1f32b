import { fstatSync, writeFileSync } from "node:fs";
import { PLAIN, type Style } from "../report/style.js";
import { codeOf } from "../workspace/problem.js";

/** stdout or stderr. Once a write fails, the rest is dropped. */
export class Output {
  readonly style: Style;
  isClosed = false;
  /** Why output was lost. A reader that went away, as `head` does, is no failure. */
  failure: Error | undefined;
  private readonly isFile: boolean;

  constructor(private readonly stream: NodeJS.WriteStream & { readonly fd: number }) {
    this.isFile = fstatSync(stream.fd).isFile();
    const hasColour = !process.env.NO_COLOR && process.env.TERM !== "dumb";
    this.style = stream.isTTY ? { isTerminal: true, hasColour, columns: stream.columns || PLAIN.columns } : PLAIN;
    // Each write's own callback hears of the error.
    stream.on("error", () => {});
  }

  /** Settles once the data has left, so that a slow reader holds the run back. */
  async write(data: string | Uint8Array): Promise<void> {
    if (this.isClosed || data.length === 0) return;
    try {
      // Node's own stream drops the rest of a write that a file takes only in part, as on a full disk.
      if (this.isFile) writeFileSync(this.stream.fd, data);
      else
        await new Promise<void>((resolve, reject) =>
          this.stream.write(data, (error) => (error ? reject(error) : resolve())),
        );
    } catch (error) {
      if (!this.isClosed && codeOf(error) !== "EPIPE" && codeOf(error) !== "ECONNRESET") this.failure = error as Error;
      this.isClosed = true;
    }
  }
}

export interface Streams {
  readonly stdout: Output;
  readonly stderr: Output;
}
