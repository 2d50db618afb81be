import { createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";

/** Runs a task after those before it, and shows its failure to the player. */
export type Run = (task: () => Promise<unknown>) => Promise<void>;

export const RunContext = createContext<Run>(async () => {});

export function useQueue(): [Run, problem: string | undefined] {
  const [problem, setProblem] = useState<string>();
  const last = useRef(Promise.resolve());
  const run: Run = (task) =>
    (last.current = last.current.then(task).then(
      () => setProblem(undefined),
      (error: Error) => setProblem(error.message),
    ));
  return [run, problem];
}

/** Makes a move unless one is under way, so that a double click does not make it twice. */
export function useMove(): (task: () => Promise<unknown>) => void {
  const run = useContext(RunContext);
  const busy = useRef(false);
  return (task) => {
    if (busy.current) return;
    busy.current = true;
    void run(task).then(() => (busy.current = false));
  };
}
