import type { Results } from "../../../server/api/types.ts";

const LAST_COLUMN = 10;

/** One column for each count from zero, gaps included, with the long tail gathered in the last. */
export function byQuestionsAnswered(rows: Results["questionsUntil"]): { label: string; values: number[] }[] {
  const last = Math.min(LAST_COLUMN, Math.max(...rows.map(({ questions }) => questions)));
  return Array.from({ length: last + 1 }, (_, column) => {
    const held = rows.filter(({ questions }) => Math.min(questions, LAST_COLUMN) === column);
    const total = (key: "clicked" | "addedToCart"): number => held.reduce((sum, row) => sum + row[key], 0);
    return {
      label: column === LAST_COLUMN ? `${column}+` : `${column}`,
      values: [total("clicked"), total("addedToCart")],
    };
  });
}
