import { factsOf } from "../rules/facts.ts";
import { type KnownRule, ruleLibrary } from "../rules/library.ts";
import type { Observation, Scene } from "../types.ts";
import type { Hypothesis, Proposer } from "./hypothesis.ts";
import { type Likelihood, NO_TALLY, type Tally, tallied } from "./likelihood.ts";

/** As many as the published learner's language model writes. */
const FIRST_RULES = 20;
const EDITS = 15;

class GrammarHypothesis implements Hypothesis {
  readonly text: string;
  readonly logPrior: number;
  readonly share: number;

  constructor(readonly rule: KnownRule) {
    ({ text: this.text, logPrior: this.logPrior, share: this.share } = rule);
  }

  judge(scenes: readonly Scene[]): boolean[] {
    return scenes.map((scene) => this.rule.holds(factsOf(scene)));
  }
}

let hypotheses: GrammarHypothesis[] | undefined;
const allHypotheses = (): GrammarHypothesis[] =>
  (hypotheses ??= ruleLibrary().map((rule) => new GrammarHypothesis(rule)));

/** Symbolic search: it proposes the rules of the library that best explain the history. */
export class GrammarProposer implements Proposer {
  private standing: { hypothesis: GrammarHypothesis; tally: Tally }[];
  private seen = 0;

  constructor(private readonly likelihood: Likelihood) {
    this.standing = allHypotheses().map((hypothesis) => ({ hypothesis, tally: NO_TALLY }));
  }

  first(history: readonly Observation[]): Promise<Hypothesis[]> {
    return this.propose(history, [], FIRST_RULES);
  }

  async propose(
    history: readonly Observation[],
    _current: readonly Hypothesis[],
    count: number,
  ): Promise<Hypothesis[]> {
    for (const { scene, follows } of history.slice(this.seen)) {
      const facts = factsOf(scene);
      for (const entry of this.standing)
        entry.tally = tallied(entry.tally, entry.hypothesis.rule.holds(facts), follows);
      this.standing = this.standing.filter(({ tally }) => this.likelihood.logOf(tally) > -Infinity);
    }
    this.seen = history.length;
    return this.standing
      .map(({ hypothesis, tally }) => ({ hypothesis, logTarget: hypothesis.logPrior + this.likelihood.logOf(tally) }))
      .sort((a, b) => b.logTarget - a.logTarget)
      .slice(0, count)
      .map(({ hypothesis }) => hypothesis);
  }

  async revise(hypothesis: Hypothesis, observations: readonly Observation[]): Promise<Hypothesis[]> {
    return neighboursOf(hypothesis as GrammarHypothesis)
      .filter(({ rule }) => observations.every(({ scene, follows }) => rule.holds(factsOf(scene)) === follows))
      .slice(0, EDITS);
  }
}

let byOutline: Map<string, GrammarHypothesis[]> | undefined;

/** The rules that differ by one part added, dropped or swapped, likeliest first. Such rules share an outline. */
function neighboursOf(hypothesis: GrammarHypothesis): GrammarHypothesis[] {
  const index = (byOutline ??= indexByOutline());
  const near = new Set(outlinesOf(hypothesis.rule).flatMap((outline) => index.get(outline)!));
  return [...near].sort((a, b) => b.logPrior - a.logPrior);
}

function indexByOutline(): Map<string, GrammarHypothesis[]> {
  const index = new Map<string, GrammarHypothesis[]>();
  for (const hypothesis of allHypotheses())
    for (const outline of outlinesOf(hypothesis.rule))
      (index.get(outline) ?? index.set(outline, []).get(outline)!).push(hypothesis);
  return index;
}

/** Its parts, whole and with each one left out. */
function outlinesOf({ parts }: KnownRule): string[] {
  const sorted = parts.toSorted();
  return [sorted, ...sorted.map((_, index) => sorted.toSpliced(index, 1))].map(String);
}
