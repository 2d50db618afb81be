import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { AdminApi } from "./api.ts";

export const ApiContext = createContext<AdminApi | undefined>(undefined);

export const useApi = (): AdminApi => useContext(ApiContext)!;

export interface Loaded<T> {
  value?: T;
  error?: string;
  set: (value: T) => void;
  reload: () => void;
}

/** Loads now and whenever `inputs` change. The last value stays on show until the next arrives. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[] = []): Loaded<T> {
  const [result, setResult] = useState<{ value?: T; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setResult({ value }),
      (error: Error) => isCurrent && setResult({ error: error.message }),
    );
    return () => void (isCurrent = false);
  }, [attempt, ...inputs]);
  return { ...result, set: (value) => setResult({ value }), reload: () => setAttempt((count) => count + 1) };
}

export interface Action {
  status: "idle" | "busy" | "done" | "failed";
  error?: string;
  run: (work: () => Promise<unknown>) => void;
}

/** Something that the merchant sets off, and how it went. */
export function useAction(): Action {
  const [progress, setProgress] = useState<Omit<Action, "run">>({ status: "idle" });
  const run = (work: () => Promise<unknown>): void => {
    if (progress.status === "busy") return;
    setProgress({ status: "busy" });
    work().then(
      () => setProgress({ status: "done" }),
      (error: Error) => setProgress({ status: "failed", error: error.message }),
    );
  };
  return { ...progress, run };
}
