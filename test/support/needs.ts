import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const sharedPath = (...parts: string[]) => resolve(import.meta.dirname, "../../../shared", ...parts);

export const findProgram = (...names: string[]) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** `describe` for a suite that needs something a fresh clone lacks. It skips with the reason, except in CI, where it fails. */
export function describeNeeding(need: string, isPresent: unknown) {
  return (name: string, suite: () => void) => {
    if (isPresent) return describe(name, suite);
    describe(name, () => {
      if (!process.env.CI) {
        process.stderr.write(`Skipped "${name}": it needs ${need}.\n`);
        return test.skip(`needs ${need}`, () => {});
      }
      test(`needs ${need}`, () => {
        throw new Error(`CI must provide ${need}.`);
      });
    });
  };
}

export const describeWithShared = describeNeeding("the data in ../shared", existsSync(sharedPath("data")));
