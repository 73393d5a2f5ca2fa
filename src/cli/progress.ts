import type { Progress } from "../local/api.js";
import { formatNumber } from "../model/wording.js";

const BAR_WIDTH = 24;
/** Also the wait before the first frame, so that a quick command draws nothing. */
const FRAME_MILLISECONDS = 100;
const CLEAR_LINE = "\r\x1b[K";

const LABELS: Record<Progress["phase"], string> = {
  opening: "Reading the repository",
  listing: "Listing files",
  parsing: "Parsing",
  resolving: "Resolving imports",
  writing: "Writing the index",
};

type Terminal = Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">;

/** One line that redraws itself on a terminal. Anywhere else it prints nothing. */
export class ProgressBar {
  private latest: Progress | undefined;
  private shown = "";
  private readonly timer: NodeJS.Timeout | undefined;

  constructor(private readonly terminal: Terminal) {
    if (!terminal.isTTY || process.env.TERM === "dumb") return;
    this.timer = setInterval(() => this.draw(), FRAME_MILLISECONDS).unref();
  }

  update(progress: Progress): void {
    this.latest = progress;
  }

  stop(): void {
    clearInterval(this.timer);
    if (this.shown !== "") this.terminal.write(CLEAR_LINE);
    this.shown = "";
  }

  private draw(): void {
    if (this.latest === undefined) return;
    // A line that wraps could not be drawn over.
    const line = describe(this.latest).slice(0, (this.terminal.columns || 80) - 1);
    if (line !== this.shown) this.terminal.write(CLEAR_LINE + line);
    this.shown = line;
  }
}

function describe({ phase, done, total }: Progress): string {
  if (phase !== "parsing" || total === 0) return `${LABELS[phase]}…`;
  const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  return `${LABELS[phase]} ${bar} ${formatNumber(done)}/${formatNumber(total)} files`;
}
