import { Answerable } from "./attribute-names.ts";
import { plainValue } from "./attribute-values.ts";
import type { Drafts, FacetSpec, ValueDraft } from "./drafts.ts";
import { lemmaOf } from "./lexicon.ts";
import { entryOf } from "./lists.ts";
import { spellingKey, wordsOf } from "./words.ts";

export function isTagList(name: string): boolean {
  return /^(product )?(tags?|features?|keywords?|attributes?|highlights?)$/.test(wordsOf(name).join(" "));
}

/**
 * Tags are about all sorts of things, so a list of them is no question. Each is its own yes/no question, and those that
 * end alike, as "rubber sole" and "leather sole" do, also make a choice. Returns the values of a tag.
 */
export function draftTags(
  spec: FacetSpec,
  tags: string[],
  drafts: Drafts,
): (tag: string) => (ValueDraft | undefined)[] {
  const flags = drafts.facet({ ...spec, name: `tags:${spec.topic}`, form: "flags" });
  const endingOf = (tag: string): string | undefined => {
    const words = wordsOf(tag);
    return words.length === 2 &&
      !/^(non|anti|easy|high|no)$/.test(words[0]!) &&
      (words[1] === "free" || lemmaOf(words[1]!, "noun"))
      ? words[1]
      : undefined;
  };
  const byEnding = new Map<string, Set<string>>();
  for (const tag of tags) entryOf(byEnding, spellingKey(endingOf(tag) ?? ""), () => new Set()).add(spellingKey(tag));

  return (tag) => {
    const ending = endingOf(tag);
    if (!ending || byEnding.get(spellingKey(ending))!.size < 2) return [plainValue(flags, tag)];
    const choice = drafts.facet({
      name: `slot:${spellingKey(ending)}`,
      ...(ending === "free"
        ? { topic: "free of", question: "What should it be free of?" }
        : { topic: ending, question: `What kind of ${ending}?` }),
      source: "text",
      form: "choice",
      answerable: Answerable.often,
    });
    return [plainValue(flags, tag), plainValue(choice, tag)];
  };
}
