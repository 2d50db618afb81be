/** The published game: one given scene, seven experiments, eight tests. */
export const EXPERIMENTS = 7;
export const TESTS = 8;

export const DEFAULT_PROTOCOL = { seeds: 10, generated: 50, experiments: EXPERIMENTS };
export const MOVE_TIMEOUT_SECONDS = 30;

export const GRADES = ["easy", "medium", "hard"] as const;
