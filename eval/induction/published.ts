/** Figures from Lee et al., "Generating Diverse Hypotheses for Inductive Reasoning" (NAACL 2025). Accuracy is in percent. */
import type { Table } from "../harness/report.ts";

export const DATASET_TITLES = {
  "list-functions": "List Functions",
  miniarc: "MiniARC",
  mbpp: "MBPP+",
  playgol: "Playgol",
};
export type DatasetName = keyof typeof DATASET_TITLES;

function table(title: string, columns: string[], rows: (string | number | undefined)[][]): Table {
  return { kind: "table", title, columns, rows: rows.map((row) => row.map((cell) => cell?.toString())) };
}

export const BY_METHOD = table(
  "Accuracy (%) and unique hypotheses at K = 8 (Tables 2 and 3)",
  ["Model", "Method", ...Object.values(DATASET_TITLES), "Mean", "Unique"],
  [
    ["GPT-4o-mini", "iid", 43, 5.4, 33, 75.3, 39.2, 4.21],
    ["GPT-4o-mini", "ihr", 39, 5.4],
    ["GPT-4o-mini", "moc", 49, 8.5, 40, 77.3, 43.7, 4.58],
    ["GPT-4o", "iid", 47, 9.2, 53, 81.3, 47.6, 4.12],
    ["GPT-4o", "ihr", 52, 11.5],
    ["GPT-4o", "moc", 53, 12.3, 55, 83.3, 50.9, 4.71],
    ["Llama 3.1 70B", "iid", 40, 9.2, 45, 64, 39.6, 4.58],
    ["Llama 3.1 70B", "moc", 45, 7.7, 55, 70.7, 44.6, 5.58],
    ["Qwen2.5 72B", "iid", 46, 6.9, 45, 76.7, 43.7, 3.81],
    ["Qwen2.5 72B", "moc", 53, 8.5, 51, 78.7, 47.8, 4.53],
    ["GPT-4-0613", "moc", 62],
  ],
);

export const SINGLE = table(
  "Mean accuracy (%) on the four datasets at K = 1, temperature 0 (Table 4)",
  ["Model", "greedy", "moc"],
  [
    ["GPT-4o-mini", 26.8, 30.8],
    ["GPT-4o", 36, 34.8],
    ["Llama 3.1 70B", 27.5, 28],
    ["Qwen2.5 72B", 29.5, 30.4],
  ],
);

export const SCALING_K = [4, 8, 16, 32, 64, 128, 256];
export const MINI_SCALING = {
  iid: [36.1, 39.2, 42.7, 45.4, 49, 54.4, 55],
  moc: [39.7, 43.7, 47.1, 47.8, 53.6, 54.7, 59.8],
};

export const SCALING = table(
  "Mean accuracy (%) on the four datasets by K (Tables 7 and 8)",
  ["Model", "Method", ...SCALING_K.map(String)],
  [
    ["GPT-4o-mini", "iid", ...MINI_SCALING.iid],
    ["GPT-4o-mini", "moc", ...MINI_SCALING.moc],
    ["GPT-4o", "iid", 45.6, 47.6, 51.2],
    ["GPT-4o", "moc", 47.7, 50.9, 55.3],
    ["Llama 3.1 70B", "iid", 36.1, 39.6, 43.5],
    ["Llama 3.1 70B", "moc", 37.1, 44.6, 46.6],
    ["Qwen2.5 72B", "iid", 38, 43.7, 46.6],
    ["Qwen2.5 72B", "moc", 42.7, 47.8, 49],
  ],
);

export const CONCEPTS = table(
  "Mean accuracy (%) on the four datasets by C×S (Tables 5 and 8)",
  ["Model", "16×1", "8×2", "4×4", "32×1", "16×2", "8×4", "64×2", "64×4"],
  [["GPT-4o-mini", 47.1, 47.6, 45.2, 47.8, 52, 48.9, 57.1, 58.9]],
);

export const DIVERSITY = table(
  "Unique hypotheses on unsolved List Functions tasks by K, iid (Table 1)",
  ["Model", "2", "4", "8", "16", "32"],
  [["GPT-4o-mini", 1.4, 1.79, 2.92, 4.56, 7.89]],
);

export const TEMPERATURE =
  "For GPT-4o-mini (Figures 2 to 4), diversity levels off near temperature 1.33 and accuracy near 1. " +
  "At 1.67 and 2 many replies degenerate, which top-p 0.95 prevents.";
