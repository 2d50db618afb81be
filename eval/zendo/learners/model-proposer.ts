import { z } from "zod";
import { type Random, shuffled } from "../../../server/inquiry/random.ts";
import { logLengthPrior, parseHypotheses } from "../../induction/hypothesis.ts";
import { runCode } from "../../sandbox/sandbox.ts";
import type { Observation } from "../types.ts";
import { type Consultant, ruleTextSchema } from "./consultant.ts";
import type { Hypothesis, Proposer } from "./hypothesis.ts";
import { codePrompt, editsPrompt, firstRulesPrompt, rulesPrompt } from "./prompts.ts";

const FIRST_TOPICS = ["color", "size", "orientation", "groundedness"];
const ALWAYS = written("every scene follows the rule", "function f() { return true; }");

function written(text: string, code: string): Hypothesis {
  return {
    text,
    code,
    logPrior: logLengthPrior({ rule: text }),
    async judge(scenes) {
      const outcomes = await runCode(
        code,
        scenes.map((scene) => [scene]),
      );
      return outcomes.map(({ value }) => (typeof value === "boolean" ? value : undefined));
    },
  };
}

/** Asks a language model for rules in words, then for the code of each. */
export class ModelProposer implements Proposer {
  private readonly translations = new Map<string, Promise<Hypothesis[]>>();

  constructor(
    private readonly model: Consultant,
    private readonly rulesPerCall: number,
    private readonly random: Random,
  ) {}

  async first(history: readonly Observation[]): Promise<Hypothesis[]> {
    const count = Math.ceil(this.rulesPerCall / 3);
    const byTopic = await Promise.all(
      FIRST_TOPICS.map((topic) => this.ask(firstRulesPrompt(history, topic, count), count)),
    );
    return [...byTopic.flat(), ALWAYS];
  }

  /** With no current rules to build on, each call sees two random scenes, which varies what the calls write. */
  async propose(history: readonly Observation[], current: readonly Hypothesis[], count: number): Promise<Hypothesis[]> {
    const texts = current.map(({ text }) => text);
    const calls = Array.from({ length: Math.ceil(count / this.rulesPerCall) }, (_, call) => {
      const wanted = Math.min(this.rulesPerCall, count - call * this.rulesPerCall);
      const shown = current.length > 0 ? history : shuffled(history, this.random).slice(0, 2);
      return this.ask(rulesPrompt(shown, texts, wanted), wanted, history.length * 1000 + call);
    });
    return (await Promise.all(calls)).flat();
  }

  revise({ text }: Hypothesis, observations: readonly Observation[]): Promise<Hypothesis[]> {
    return this.ask(editsPrompt(text, observations, this.rulesPerCall), this.rulesPerCall);
  }

  private async ask(prompt: string, count: number, sample?: number): Promise<Hypothesis[]> {
    const reply = await this.model.structured(prompt, z.object({ rules: z.array(ruleTextSchema).max(count) }), sample);
    const texts = (reply?.rules ?? []).map((text) => text.trim()).filter(Boolean);
    return (await Promise.all(texts.map((text) => this.translate(text)))).flat();
  }

  private translate(text: string): Promise<Hypothesis[]> {
    const translation = this.translations.get(text) ?? this.askForCode(text);
    this.translations.set(text, translation);
    return translation;
  }

  private async askForCode(text: string): Promise<Hypothesis[]> {
    const reply = await this.model.text(codePrompt(text));
    if (reply === undefined) return [];
    const [parsed] = await parseHypotheses(reply);
    if (!parsed) this.model.unusableReplies++;
    return parsed ? [written(text, parsed.code)] : [];
  }
}
