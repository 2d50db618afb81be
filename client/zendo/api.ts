import type { Edit, Grade, Hint, KeeperView, Observation, Picture, Scene, SeekerView } from "../../eval/zendo/types.ts";

async function post<Reply>(path: string, body: object = {}): Promise<Reply> {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/zendo/api${path}`, request).catch(() => {
    throw new Error("The game's server cannot be reached. Is it still running?");
  });
  if (response.ok) return (await response.json()) as Reply;
  const problem = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Error(problem.detail ?? "The game's server failed. Try again.");
}

export const api = {
  edit: (scene: Scene, edit: Edit) => post<Picture>("/edit", { scene, edit }),
  keeper: (history: Observation[], rejected: string[]) =>
    post<KeeperView>("/keeper", { history: history.map(({ scene, follows }) => ({ scene, follows })), rejected }),
  newGame: (grade: Grade) => post<SeekerView>("/games", { grade }),
  experiment: (id: string, scene: Scene) => post<SeekerView>(`/games/${id}/experiments`, { scene }),
  hint: (id: string) => post<Hint>(`/games/${id}/hint`),
  startTests: (id: string) => post<SeekerView>(`/games/${id}/tests`),
  finish: (id: string, answers: boolean[]) => post<SeekerView>(`/games/${id}/answers`, { answers }),
};
