import { plainValue } from "./attribute-values.ts";
import type { Drafts, FacetSpec, ValueDraft } from "./drafts.ts";
import { lemmaOf } from "./lexicon.ts";
import { slotSpec } from "./slots.ts";
import { THEMES } from "./theme-table.ts";
import { roleOf } from "./tokens.ts";
import { capitalise, lowered, spellingKey, wordsOf } from "./words.ts";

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
    const [first, last] = words;
    const describes = words.length === 2 && roleOf(first!) === "word" && !/^(anti|high)$/.test(first!);
    return describes &&
      lemmaOf(last!, "noun") &&
      !THEMES.some(({ topic }) => topic === last) &&
      !/^(free|size)$/.test(last!)
      ? last
      : undefined;
  };
  const byEnding = new Map<string, Set<string>>();
  for (const tag of tags)
    byEnding.getOrInsertComputed(spellingKey(endingOf(tag) ?? ""), () => new Set()).add(spellingKey(tag));

  return (tag) => {
    const ending = endingOf(tag);
    if (!ending || byEnding.get(spellingKey(ending))!.size < 2) return [plainValue(flags, tag)];
    const choice = drafts.facet(slotSpec(spellingKey(ending), ending));
    return [plainValue(flags, tag), choice.value(spellingKey(wordsOf(tag)[0]!), capitalise(lowered(tag)))];
  };
}
