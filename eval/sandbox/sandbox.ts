/** Runs untrusted JavaScript in QuickJS, compiled to WebAssembly. Only JSON text goes in or comes out. */
import { createContext, Script } from "node:vm";
import pLimit from "p-limit";
import {
  newQuickJSWASMModule,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
  RELEASE_SYNC,
} from "quickjs-emscripten";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Outcome = { value: Json; error?: undefined } | { value?: undefined; error: string };

const MEMORY_BYTES = 64 << 20;
const STACK_BYTES = 192 << 10;
const OUTPUT_CHARS = 100_000;
const ERROR_CHARS = 200;
/** QuickJS polls every 10,000 calls and jumps. Counting polls gives the same verdict on a busy machine. */
const POLLS_PER_CALL = 300;
/** Built-ins such as `indexOf` never poll, so a clock stands behind the count. */
const WATCHDOG_MS = 3000;
/** A program that has reached a limit this often fails its remaining inputs unrun. */
const STRIKES = 3;

const TOO_SLOW = "took too long";
const TOO_LARGE = "out of memory";

/** Evaluates to a function from JSON arguments to JSON. It holds on to built-ins that the program might replace. */
const CALLER = `((parse, stringify) => {
  globalThis.console = { log() {}, error() {}, assert() {} };
  globalThis.module = {};
  Math.random = () => 0.5;
  return (f, args) => {
    const json = stringify(f(...parse(args)));
    if (json === undefined) throw "returned nothing";
    if (json.length > ${OUTPUT_CHARS}) throw "the output is too long";
    return json;
  };
})(JSON.parse, JSON.stringify)`;

const inTurn = pLimit(1);
let engine: QuickJSWASMModule | undefined;

/** Calls the function `f` that `code` defines on each list of arguments. Whatever the code does is an outcome. */
export function runCode(code: string, calls: readonly (readonly unknown[])[]): Promise<Outcome[]> {
  return inTurn(async () => {
    engine ??= await startEngine();
    const outcomes: Outcome[] = [];
    try {
      const program = new Program(engine, code);
      while (outcomes.length < calls.length) {
        // A watchdog costs a thread, so one covers as many calls as start in its first tenth.
        const rearmAt = performance.now() + WATCHDOG_MS / 10;
        withWatchdog(() => {
          do outcomes.push(program.call(calls[outcomes.length]!));
          while (outcomes.length < calls.length && performance.now() < rearmAt);
        });
      }
      if (program.ranOutOfMemory) engine = undefined;
      else program.dispose();
    } catch (error) {
      // Stopped in mid-flight, the engine's heap cannot be trusted.
      engine = undefined;
      const timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      while (outcomes.length < calls.length) outcomes.push({ error: timedOut ? TOO_SLOW : TOO_LARGE });
    }
    return outcomes;
  });
}

/** Whether the code is well-formed JavaScript. It is compiled and not run. */
export function compiles(code: string): Promise<boolean> {
  return inTurn(async () => {
    engine ??= await startEngine();
    try {
      const runtime = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES });
      const context = runtime.newContext();
      const result = context.evalCode(code, "rule.js", { type: "global", compileOnly: true });
      const wellFormed = !result.error;
      for (const owned of [result, context, runtime]) owned.dispose();
      return wellFormed;
    } catch {
      engine = undefined;
      return false;
    }
  });
}

/** The @types/node package does not declare WebAssembly. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

function startEngine(): Promise<QuickJSWASMModule> {
  // QuickJS's own memory limit misses many allocations in this build; the size of the heap does not.
  const wasmMemory = new WebAssembly.Memory({ initial: 256, maximum: MEMORY_BYTES / 65_536 });
  return newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory, emscriptenModule: { printErr() {} } as object }));
}

const watched = createContext({ task: undefined });
const runTask = new Script("task()");

/** node:vm serves only as a timer that can stop WebAssembly; it never sees the untrusted code. */
function withWatchdog(task: () => void): void {
  watched.task = task;
  runTask.runInContext(watched, { timeout: WATCHDOG_MS });
}

/** One program in a runtime of its own. */
class Program {
  ranOutOfMemory = false;
  private readonly context: QuickJSContext;
  private readonly caller: QuickJSHandle;
  private f?: QuickJSHandle;
  private fatal?: Outcome;
  private polls = 0;
  private strikes = 0;

  constructor(
    engine: QuickJSWASMModule,
    private readonly code: string,
  ) {
    const interruptHandler = (): boolean => ++this.polls > POLLS_PER_CALL;
    this.context = engine.newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler }).newContext();
    this.caller = this.context.evalCode(CALLER).unwrap();
  }

  call(args: readonly unknown[]): Outcome {
    if (this.fatal) return this.fatal;
    const { context } = this;
    this.polls = 0;
    if (!this.f) {
      const loaded = context.evalCode(`${this.code}\n;f`, "rule.js", { type: "global" });
      if (loaded.error) return (this.fatal = this.failure(loaded.error));
      this.f = loaded.value;
    }
    const result = context
      .newString(JSON.stringify(args))
      .consume((json) => context.callFunction(this.caller, context.undefined, this.f!, json));
    if (result.error) return this.failure(result.error);
    return { value: JSON.parse(result.value.consume((json) => context.getString(json))) as Json };
  }

  dispose(): void {
    const { runtime } = this.context;
    for (const owned of [this.f, this.caller, this.context, runtime]) owned?.dispose();
  }

  private failure(thrown: QuickJSHandle): Outcome {
    const text = thrown.consume((handle) => this.context.getString(handle)).slice(0, ERROR_CHARS);
    // With no room left for an error object, QuickJS throws null.
    const error = this.polls > POLLS_PER_CALL ? TOO_SLOW : /out of memory|^(null)?$/.test(text) ? TOO_LARGE : text;
    if (error === TOO_LARGE) this.ranOutOfMemory = true;
    if ((error === TOO_SLOW || error === TOO_LARGE) && ++this.strikes === STRIKES) this.fatal = { error };
    return { error };
  }
}
