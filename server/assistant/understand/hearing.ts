import { isMakerName } from "../../../catalog/facets/attribute-names.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { capitalise, spellingKey } from "../../../catalog/facets/words.ts";
import type { Meaning } from "../../models/embedding/meaning.ts";
import { isHard, type Answer } from "../conversation.ts";
import type { Notice, Question, Suggestion } from "../turn.ts";
import type { HeldWish, Keyword, Setting, Understanding, Unmet, Wish } from "../wish.ts";
import { facetsWithValue, fullReadings, namesKind, usageOf } from "./vocabulary.ts";

/** A message in the course of being understood: what it is read against, and what has been made of it so far. */
export class Hearing {
  readonly shelf: Shelf;
  readonly question: Question | null;
  readonly wishes: Wish[] = [];
  readonly optionIds: string[] = [];
  readonly rejects: string[] = [];
  notice?: Notice;
  unmet?: Unmet;
  /** What to say if nothing else comes of the message. */
  pleasantry?: string;
  private readonly replies = new Set<string>();
  private readonly retracts = new Set<string>();
  private shownProducts?: Promise<Suggestion[]>;

  constructor(
    private readonly setting: Setting,
    readonly meaning?: Meaning,
  ) {
    this.shelf = setting.shelf;
    this.question = setting.question;
  }

  shown(): Promise<Suggestion[]> {
    return (this.shownProducts ??= this.setting.shown());
  }

  /** The earlier wishes that the message has not taken back. */
  get held(): HeldWish[] {
    return this.setting.wishes.filter(({ chipId }) => !this.retracts.has(chipId));
  }

  /** Takes back the earlier wishes that pass the test, and says whether there were any. */
  retract(isUnwanted: (wish: HeldWish) => boolean): boolean {
    const unwanted = this.held.filter(isUnwanted);
    for (const { chipId } of unwanted) this.retracts.add(chipId);
    return unwanted.length > 0;
  }

  retractAnswers(isUnwanted: (answer: Answer) => boolean): boolean {
    const unwanted = this.setting.answers.filter(isUnwanted);
    for (const { chipId } of unwanted) this.retracts.add(chipId);
    return unwanted.length > 0;
  }

  /** Drops the last of the wishes that the notice on the screen offers to relax. */
  async relax(): Promise<boolean> {
    const chip = this.setting.wishes.some(isHard) ? (await this.setting.relaxable()).at(-1) : undefined;
    if (chip) this.retracts.add(chip.id);
    return chip !== undefined;
  }

  /** Takes back single keywords. The other words of their wishes are wished for anew. */
  retractKeywords(isUnwanted: (keyword: Keyword) => boolean): boolean {
    return this.retract((wish) => {
      if (wish.kind !== "words" || !wish.keywords.some(isUnwanted)) return false;
      const kept = wish.keywords.filter((keyword) => !isUnwanted(keyword));
      if (kept.length > 0) this.wishes.push(wordsWish(kept));
      return true;
    });
  }

  say(reply: string): void {
    this.replies.add(reply);
  }

  /** The keyword that names what the shopper is after, from this message or else an earlier one. */
  subject(): Keyword | undefined {
    return subjectOf(this.shelf, this.wishes) ?? subjectOf(this.shelf, this.held);
  }

  /** A spread of the offers that the shopper is choosing among. */
  sampleOffers(most = 40): number[] {
    const subject = this.subject();
    const phrase = [...this.wishes, ...this.held]
      .map((wish) => keywordsOf([wish]))
      .find((keywords) => keywords.includes(subject!));
    const spellings = subject
      ? [phrase!.flatMap(({ readings }) => readings[0]!.terms), ...fullReadings(subject).map(({ terms }) => terms)]
      : [];
    const terms = spellings.find((spelling) => usageOf(this.shelf, spelling).listed > 0);
    const postings = terms && this.shelf.postingsOfAll(terms);
    const total = postings?.length ?? this.shelf.offerCount;
    const count = Math.min(most, total);
    const places = Array.from({ length: count }, (_, i) => Math.floor(((i + 0.5) * total) / count));
    return postings ? places.map((place) => postings[place]! >>> 2) : places;
  }

  get isEmpty(): boolean {
    const { wishes, optionIds, rejects, retracts, replies } = this;
    return !this.notice && wishes.length + optionIds.length + rejects.length + retracts.size + replies.size === 0;
  }

  conclude(): Understanding {
    const { wishes, optionIds, rejects, retracts, replies, notice, unmet } = this;
    return {
      wishes: wishes
        .map((wish) => ({ ...wish, label: chipLabel(wish.label, this.shelf) }))
        .sort((a, b) => Number(b.kind === "words") - Number(a.kind === "words")),
      ...(retracts.size > 0 && { retracts: [...retracts] }),
      ...(optionIds.length > 0 && { optionIds: [...new Set(optionIds)] }),
      ...(rejects.length > 0 && { rejects: [...new Set(rejects)] }),
      ...(replies.size > 0 && { reply: [...replies].join(" ") }),
      ...(notice && { notice }),
      ...(unmet && { unmet }),
    };
  }
}

/** A brand or other value of an attribute reads as the shop spells it. */
function chipLabel(label: string, shelf: Shelf): string {
  const spell = (name: string): string => {
    const facet = facetsWithValue(shelf, name).find(({ source }) => source === "attribute");
    const spelled = facet && shelf.index.valueLabels[shelf.valueOf(facet, spellingKey(name))!]!;
    return spelled && (isMakerName(facet.topic) || /\S\p{Lu}/u.test(spelled)) ? spelled : name;
  };
  return capitalise(
    label
      .split(/(^No | or )/)
      .map(spell)
      .join(""),
  );
}

export function keywordsOf(wishes: readonly Wish[]): Keyword[] {
  return wishes.flatMap((wish) => (wish.kind === "words" ? wish.keywords : []));
}

export function subjectOf(shelf: Shelf, wishes: readonly Wish[]): Keyword | undefined {
  for (const wish of wishes) {
    const subject = keywordsOf([wish]).findLast((keyword) => namesKind(shelf, keyword));
    if (subject) return subject;
  }
  return undefined;
}

export function wordsWish(keywords: Keyword[]): Wish {
  return { kind: "words", label: keywords.map(({ label }) => label).join(" "), keywords };
}
