/** The result of the work, or undefined if the deadline comes first. The work itself goes on. */
export function within<T>(deadline: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (deadline.aborted) giveUp();
    deadline.addEventListener("abort", giveUp, { once: true });
    void work.then(resolve, reject).finally(() => deadline.removeEventListener("abort", giveUp));
  });
}
