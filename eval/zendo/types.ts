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

// What the game's server sends to its page.

export interface Picture {
  scene: Scene;
  /** Markup drawn by the server from the scene alone. Each block is a group with `data-block`. */
  svg: string;
  /** Each block in words. */
  blocks: string[];
}

export interface Evidence extends Picture {
  follows: boolean;
}

/** A game in which the player seeks the rule. Only `result` gives it away. */
export interface SeekerView {
  id: string;
  grade: Grade;
  history: Evidence[];
  experimentsLeft: number;
  tests?: Picture[];
  result?: {
    rule: string;
    tests: (Evidence & { player: boolean; machine: boolean })[];
    playerScore: number;
    machineScore: number;
    machineGuess: string;
    machineHistory: Evidence[];
    hints: number;
  };
}

export interface Hint extends Picture {
  gainBits: number;
}

/** A game in which the player keeps the rule. */
export interface KeeperView {
  history: Evidence[];
  /** The likeliest rules, with their probabilities before the last answer. Empty when no known rule fits. */
  leaders: { text: string; probability: number; before: number }[];
  /** Leaders that the last answer refuted. */
  fallen: { text: string; before: number }[];
  /** Present when the machine is sure enough, or out of experiments. */
  guess?: string;
  next?: Hint;
}
