import { randomUUID } from "node:crypto";
import { UserError } from "../../../catalog/errors.ts";
import { type Random, shuffled } from "../../../server/inquiry/random.ts";
import { dealPuzzle, observe, playGame, type Puzzle, scoreOf } from "../game.ts";
import { Machine } from "../learners/machine.ts";
import { GRAMMAR_LEARNER } from "../learners/settings.ts";
import { EXPERIMENTS } from "../protocol.ts";
import { generateRule } from "../rules/generator.ts";
import type { Grade, Hint, Observation, Scene, SeekerView } from "../types.ts";
import { evidenceOf, hintOf, pictureOf } from "./pictures.ts";

/** A game in which a person seeks the rule, and is scored against the machine on the same puzzle. */
export class SeekerGame {
  readonly id = randomUUID();
  private readonly puzzle: Puzzle;
  private readonly history: Observation[];
  private readonly hints = new Map<number, Promise<Hint>>();
  private testing = false;
  private result?: SeekerView["result"];

  constructor(
    private readonly grade: Grade,
    private readonly random: Random,
  ) {
    const puzzle = dealPuzzle(generateRule(grade, random), random);
    this.puzzle = { ...puzzle, tests: shuffled(puzzle.tests, random) };
    this.history = [observe(puzzle.rule, puzzle.start)];
  }

  view(): SeekerView {
    return {
      id: this.id,
      grade: this.grade,
      history: this.history.map(evidenceOf),
      experimentsLeft: this.experimentsLeft,
      tests: this.testing ? this.puzzle.tests.map(({ scene }) => pictureOf(scene)) : undefined,
      result: this.result,
    };
  }

  experiment(scene: Scene): SeekerView {
    this.needExperiment();
    this.history.push(observe(this.puzzle.rule, scene));
    return this.view();
  }

  /** It rests on the player's own evidence, not on the rule. */
  hint(): Promise<Hint> {
    this.needExperiment();
    const turn = this.history.length;
    const hint =
      this.hints.get(turn) ??
      this.newMachine()
        .belief([...this.history])
        .then((belief) => hintOf(belief, this.random));
    this.hints.set(turn, hint);
    return hint;
  }

  /** Shows the tests, which ends the experiments. */
  startTests(): SeekerView {
    this.testing = true;
    return this.view();
  }

  /** Answers given after the rule has been shown change nothing. */
  async finish(answers: readonly boolean[]): Promise<SeekerView> {
    if (!this.testing) throw new UserError("The tests have not been shown yet.");
    const result = await this.score(answers);
    this.result ??= result;
    return this.view();
  }

  private async score(answers: readonly boolean[]): Promise<SeekerView["result"]> {
    const { rule, tests } = this.puzzle;
    const machine = this.newMachine();
    const { history, predictions } = await playGame(this.puzzle, machine, EXPERIMENTS, this.random);
    const machineAnswers = predictions!.map((probability) => probability > 0.5);
    return {
      rule: rule.text,
      tests: tests.map((test, index) => ({
        ...evidenceOf(test),
        player: answers[index]!,
        machine: machineAnswers[index]!,
      })),
      playerScore: scoreOf(tests, answers.map(Number)).score,
      machineScore: scoreOf(tests, machineAnswers.map(Number)).score,
      machineGuess: (await machine.belief(history))[0]!.hypothesis.text,
      machineHistory: history.slice(1).map(evidenceOf),
      hints: this.hints.size,
    };
  }

  private get experimentsLeft(): number {
    return this.testing ? 0 : EXPERIMENTS + 1 - this.history.length;
  }

  private needExperiment(): void {
    if (this.experimentsLeft === 0) throw new UserError("There are no experiments left.");
  }

  private newMachine(): Machine {
    return new Machine(GRAMMAR_LEARNER, this.random);
  }
}
