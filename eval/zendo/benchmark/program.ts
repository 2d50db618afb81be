import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { z } from "zod";
import { UserError } from "../../../catalog/errors.ts";
import { Forfeit } from "../game.ts";
import type { Agent, Scene } from "../types.ts";

const MAX_UNREAD_CHARS = 1_000_000;
/** After this many silences in a row, the remaining games are forfeited without the wait. */
const PATIENCE = 3;

const replySchema = z.record(z.string(), z.unknown());

/** An agent's program, which answers each line of JSON with one line. It is restarted after any fault. */
export class AgentProgram {
  private connection?: Connection;
  private games = 0;
  private silences = 0;

  constructor(
    private readonly command: readonly string[],
    private readonly timeoutMs: number,
  ) {}

  /** The game checks the moves themselves. */
  newAgent(): Agent {
    const game = ++this.games;
    return {
      experiment: (history, experimentsLeft) =>
        this.ask<Scene>({ type: "experiment", game, history, experimentsLeft }, "scene"),
      predict: (history, scenes) => this.ask<number[]>({ type: "predict", game, history, scenes }, "probabilities"),
    };
  }

  stop(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  private async ask<Move>(request: object, field: string): Promise<Move> {
    if (this.silences >= PATIENCE) throw new Forfeit(`Not played: the agent was silent in ${PATIENCE} games in a row.`);
    try {
      const line = await (this.connection ??= new Connection(this.command)).exchange(request, this.timeoutMs);
      this.silences = line === undefined ? this.silences + 1 : 0;
      if (line === undefined)
        throw new Forfeit(
          `The agent was silent for ${this.timeoutMs / 1000} s. Does it flush its output after each line?`,
        );
      return fieldOf(line, field) as Move;
    } catch (error) {
      // A late or extra line would otherwise be taken for the answer to the next request.
      this.stop();
      throw error;
    }
  }
}

function fieldOf(line: string, field: string): unknown {
  const quoted = JSON.stringify(line.slice(0, 80));
  let reply: unknown;
  try {
    reply = JSON.parse(line);
  } catch {
    throw new Forfeit(`The agent wrote ${quoted}, which is not JSON. Logs belong on standard error.`);
  }
  const move = replySchema.safeParse(reply).data?.[field];
  if (move === undefined) throw new Forfeit(`Expected an object with "${field}", but the agent wrote ${quoted}.`);
  return move;
}

class Connection {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private unread = "";
  private failure?: Error;
  private wake = (): void => {};

  constructor([program, ...args]: readonly string[]) {
    this.child = spawn(program!, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.child.on("error", ({ message }) =>
      this.fail(new UserError(`Cannot start the agent "${program}": ${message}`)),
    );
    this.child.on("close", (code, signal) =>
      this.fail(new Forfeit(`The agent exited (${signal ?? `code ${code}`}) without answering.`)),
    );
    // A broken pipe means that it has exited, which "close" reports.
    this.child.stdin.on("error", () => {});
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.unread += text;
      if (this.unread.length <= MAX_UNREAD_CHARS) return this.wake();
      this.unread = "";
      this.close();
      this.fail(new Forfeit(`The agent wrote more than ${MAX_UNREAD_CHARS} characters in one reply.`));
    });
  }

  /** The next line that is not blank, or undefined if none comes in time. */
  exchange(request: object, timeoutMs: number): Promise<string | undefined> {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    let timer: NodeJS.Timeout;
    return new Promise<string | undefined>((resolve, reject) => {
      timer = setTimeout(() => resolve(undefined), timeoutMs);
      this.wake = () => {
        const text = this.unread.trimStart();
        const end = text.indexOf("\n");
        if (end < 0) return this.failure && reject(this.failure);
        this.unread = text.slice(end);
        this.wake = () => {};
        resolve(text.slice(0, end));
      };
      this.wake();
    }).finally(() => clearTimeout(timer));
  }

  close(): void {
    this.child.stdin.destroy();
    this.child.stdout.destroy();
    this.child.kill("SIGKILL");
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.wake();
  }
}
