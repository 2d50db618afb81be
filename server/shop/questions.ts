import type { QuestionChange, QuestionStats } from "../api/admin-schemas.ts";
import type { TopicTuning, Tuning } from "../assistant/questions/choose.ts";
import type { Store } from "../store/database.ts";
import type { SettingsStore } from "../store/settings-store.ts";
import { TopicCounts } from "../store/topic-counts.ts";
import type { Stock } from "./stock.ts";

/** The shop's experience of a topic reaches the assistant this late at most. The merchant's changes do at once. */
const TUNING_AGE_MS = 5000;
const MAX_ASKED_LISTED = 500;

/** What this shop has learnt and decided about its questions. */
export class Questions {
  readonly counts: TopicCounts;
  #tuned?: { tuning: Tuning; at: number; changes: QuestionChange[] };

  constructor(
    store: Store,
    private readonly settings: SettingsStore,
  ) {
    this.counts = new TopicCounts(store);
  }

  tuning(): Tuning {
    const changes = this.settings.current.questions;
    if (this.#tuned?.changes === changes && Date.now() - this.#tuned.at < TUNING_AGE_MS) return this.#tuned.tuning;
    const tuning = new Map<string, TopicTuning>();
    for (const [topic, { answered, unsure }] of this.counts.totals) tuning.set(topic, { answered, unsure });
    for (const { topic, hidden, customText } of changes) {
      tuning.set(topic, { answered: 0, unsure: 0, ...tuning.get(topic), hidden, text: customText ?? undefined });
    }
    this.#tuned = { tuning, at: Date.now(), changes };
    return tuning;
  }

  change(change: QuestionChange): Promise<void> {
    return this.settings.update(({ questions }) => ({
      questions: questions
        .filter(({ topic }) => topic !== change.topic)
        .concat(change.hidden || change.customText !== null ? [change] : []),
    }));
  }

  /** The questions most asked, those that the catalog would give, and any that the merchant has changed. */
  async list(survey: Stock["survey"]): Promise<QuestionStats[]> {
    await this.counts.load();
    const { totals } = this.counts;
    const surveyed = new Map(survey.questions.map((question) => [question.topic, question]));
    const changes = new Map(this.settings.current.questions.map((change) => [change.topic, change]));
    const mostAsked = [...totals].sort(([, a], [, b]) => b.asked - a.asked).slice(0, MAX_ASKED_LISTED);
    const topics = new Set([...mostAsked.map(([topic]) => topic), ...surveyed.keys(), ...changes.keys()]);
    return [...topics].map((topic) => {
      const { text = topic, asked = 0, answered = 0, unsure = 0, gain_bits = 0 } = totals.get(topic) ?? {};
      return {
        ...(changes.get(topic) ?? { topic, hidden: false, customText: null }),
        text: surveyed.get(topic)?.text ?? text,
        choices: surveyed.get(topic)?.choices ?? [],
        asked,
        answered,
        meanGainBits: asked > 0 ? gain_bits / asked : null,
        unsureRate: answered > 0 ? unsure / answered : null,
      };
    });
  }
}
