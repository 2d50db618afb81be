import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { styleText } from "node:util";
import { UserError } from "../../../catalog/errors.ts";
import { TESTS } from "../protocol.ts";
import type { KeeperView, Observation, Orientation, Picture, Scene, SeekerView } from "../types.ts";
import { keeperView } from "./keeper.ts";
import { NOTATION, parseScene } from "./notation.ts";
import type { SeekerGame } from "./seeker.ts";

const GLYPHS: Record<Orientation, string> = { upright: "▲", left: "◀", right: "▶", strange: "▼" };
const BAR_WIDTH = 20;

class Quit extends Error {}

/** Both games, played by typing. The end of input or "quit" leaves at any prompt. */
export class TerminalGame {
  private readonly reader;
  private readonly lines: AsyncIterator<string>;

  constructor(
    input: Readable,
    private readonly output: Writable & { hasColors?(): boolean },
  ) {
    this.reader = createInterface({ input, output });
    this.lines = this.reader[Symbol.asyncIterator]();
  }

  seek(game: SeekerGame): Promise<void> {
    return this.untilQuit(async () => {
      let view = game.view();
      this.say(
        `I have a secret rule (${view.grade}). Build up to ${view.experimentsLeft} scenes to find it, then judge ${TESTS} of mine.\n`,
      );
      this.say(`${NOTATION}\nAlso: hint, done (go to the tests), help, quit.\n\nThis scene follows the rule:`);
      this.show(view.history[0]!);
      while (view.experimentsLeft > 0) view = await this.takeTurn(game, view);
      const answers: boolean[] = [];
      for (const test of game.startTests().tests!) {
        this.say(`\nTest ${answers.length + 1} of ${TESTS}:`);
        this.show(test);
        answers.push(await this.confirm("Does it follow the rule?"));
      }
      const { rule, playerScore, machineScore, machineGuess, tests } = (await game.finish(answers)).result!;
      const missed = tests.flatMap(({ player, follows }, index) => (player === follows ? [] : [index + 1]));
      this.say(`\nThe rule: ${this.styled("bold", rule)}.`);
      this.say(`You: ${playerScore} of ${TESTS}${missed.length > 0 ? ` (missed ${missed.join(", ")})` : ""}.`);
      this.say(`The machine: ${machineScore} of ${TESTS}. Its guess: ${machineGuess}.`);
    });
  }

  keep(): Promise<void> {
    return this.untilQuit(async () => {
      this.say(`Think of a rule about scenes of blocks, and I will experiment to find it.\n\n${NOTATION}\n`);
      const history: Observation[] = [
        { scene: await this.ask("A scene that follows your rule:", parseScene), follows: true },
      ];
      const rejected: string[] = [];
      for (;;) {
        const view = await keeperView(history, rejected);
        this.showLeaders(view);
        if (view.guess) {
          if (await this.confirm(`\nIs your rule "${view.guess}"?`))
            return this.say(`Found it. Experiments: ${history.length - 1}.`);
          rejected.push(view.guess);
        } else if (view.next) {
          this.say(`\nExperiment ${history.length}:`);
          this.show(view.next);
          history.push({ scene: view.next.scene, follows: await this.confirm("Does it follow your rule?") });
        } else return this.say("You win: no rule that I know fits your answers.");
      }
    });
  }

  private async takeTurn(game: SeekerGame, view: SeekerView): Promise<SeekerView> {
    const prompt = `\nExperiment ${view.history.length} (${view.experimentsLeft} left):`;
    const move = await this.ask(prompt, (line) => (line === "hint" || line === "done" ? line : parseScene(line)));
    if (move === "done") return game.startTests();
    if (move !== "hint") return this.tryScene(game, move, true);
    const hint = await game.hint();
    this.say(`This scene would tell the machine ${hint.gainBits.toFixed(2)} bits:`);
    this.show(hint);
    return (await this.confirm("Try it?")) ? this.tryScene(game, hint.scene, false) : view;
  }

  private tryScene(game: SeekerGame, scene: Scene, echo: boolean): SeekerView {
    const view = game.experiment(scene);
    const tried = view.history.at(-1)!;
    if (echo) this.show(tried);
    this.say(this.styled("bold", tried.follows ? "✓ It follows the rule." : "✗ It breaks the rule."));
    return view;
  }

  private show({ scene, blocks }: Picture): void {
    scene.forEach(({ color, orientation }, index) =>
      this.say(`  ${index + 1} ${this.styled(color, GLYPHS[orientation])} ${blocks[index]}`),
    );
  }

  private showLeaders({ leaders, fallen }: KeeperView): void {
    this.say("");
    for (const { text, probability, before } of leaders) {
      const bar = "█".repeat(Math.ceil(probability * BAR_WIDTH)).padEnd(BAR_WIDTH, "·");
      this.say(`  ${bar} ${(100 * probability).toFixed(0).padStart(3)}% ${probability > before ? "↑" : " "} ${text}`);
    }
    for (const { text } of fallen) this.say(this.styled("dim", `  ${"ruled out".padStart(BAR_WIDTH + 5)} ↓ ${text}`));
  }

  private confirm(question: string): Promise<boolean> {
    return this.ask(`${question} (y/n)`, (line) => {
      if (!/^(y|yes|n|no)$/.test(line)) throw new UserError("Type y or n.");
      return line.startsWith("y");
    });
  }

  /** Asks until `read` accepts the line. */
  private async ask<T>(prompt: string, read: (line: string) => T): Promise<T> {
    if (prompt.startsWith("\n")) this.say("");
    for (;;) {
      this.reader.setPrompt(`${prompt.trim()} `);
      this.reader.prompt();
      const next = await this.lines.next();
      const line = next.done ? "quit" : next.value.trim().toLowerCase();
      if (line === "quit") throw new Quit();
      try {
        if (line !== "help") return read(line);
        this.say(NOTATION);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.say(error.message);
      }
    }
  }

  private async untilQuit(play: () => Promise<void>): Promise<void> {
    try {
      await play();
    } catch (error) {
      if (!(error instanceof Quit)) throw error;
      this.say("\nGoodbye.");
    } finally {
      this.reader.close();
    }
  }

  private say(text: string): void {
    this.output.write(`${text}\n`);
  }

  private styled(format: Parameters<typeof styleText>[0], text: string): string {
    return this.output.hasColors?.() ? styleText(format, text) : text;
  }
}
