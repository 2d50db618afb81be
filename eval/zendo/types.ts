export type Color = "red" | "green" | "blue";
export type Size = "small" | "medium" | "large";
export type Orientation = "upright" | "left" | "right" | "strange";

export interface Block {
  readonly color: Color;
  readonly size: Size;
  readonly orientation: Orientation;
  readonly grounded: boolean;
  /** Indices into the scene, from 0. */
  readonly touching: readonly number[];
  readonly stackedOn: number | null;
}

export type Scene = readonly Block[];

export type Look = Pick<Block, "color" | "size" | "orientation">;

/** One change to a scene. */
export type Edit =
  | { type: "add"; look: Look }
  | { type: "remove"; block: number }
  | { type: "restyle"; block: number; look: Partial<Look> }
  | { type: "touch"; block: number; other: number; touching: boolean }
  | { type: "ground"; block: number }
  | { type: "lift"; block: number }
  | { type: "stack"; block: number; base: number };

export interface Observation {
  scene: Scene;
  /** Whether the scene follows the secret rule. */
  follows: boolean;
}

/** A player of one game. `history` starts with the given scene, which follows the rule, and grows by each experiment. */
export interface Agent {
  experiment(history: readonly Observation[], experimentsLeft: number): Promise<Scene>;
  /** For each scene, the probability that it follows the rule. */
  predict(history: readonly Observation[], scenes: readonly Scene[]): Promise<number[]>;
}

export type Grade = "easy" | "medium" | "hard";
