import type { Facet } from "../../../catalog/facets/catalog-index.ts";
import { lowered } from "../../../catalog/facets/words.ts";
import { isReadFromText } from "../belief/answer-models.ts";
import { gainOfChoice, type Candidate, type Scene } from "./candidate.ts";
import type { Held } from "./sample.ts";

const MOST_FLAGS = 24;
const MOST_QUESTIONS = 3;
const LEAST_LONE_USES = 4;
const LEAST_YES = 0.2;
const MOST_YES = 0.9;

/** Yes/no questions about the flags that split the belief most evenly. */
export function proposeFlags(scene: Scene, facet: Facet, held: Held[]): Candidate[] {
  const { valueConfirmings, valueIsOffered } = scene.sample.shelf.index;
  return held
    .filter(({ value }) => valueIsOffered[value])
    .slice(0, MOST_FLAGS)
    .map((flag) => (isReadFromText(facet) ? scene.sample.withMentions(flag, []) : flag))
    .filter((flag) => isOpen(scene, flag, scene.sample.leastMass(LEAST_YES)))
    .sort((a, b) => Math.abs(a.mass - 0.5) - Math.abs(b.mass - 0.5))
    .slice(0, MOST_QUESTIONS)
    .map((flag) => proposeYesNo(scene, facet, flag, [], valueConfirmings[flag.value] ?? "Are you looking for “{}”?"));
}

/** A yes/no question about the only one of a facet's values that is worth naming. */
export function proposeLone(scene: Scene, facet: Facet, lone: Held, stated: Held[]): Candidate | undefined {
  const { shelf } = scene.sample;
  const template = facet.confirming ?? shelf.index.valueConfirmings[lone.value];
  // With nothing beside it, a misread value would be the whole question.
  const isTrusted = shelf.offersWith(lone.value).length >= LEAST_LONE_USES;
  return template && isTrusted && isOpen(scene, lone, LEAST_YES)
    ? proposeYesNo(scene, facet, lone, stated, template)
    : undefined;
}

/** Whether either answer is likely, and the shopper has not typed it already. */
function isOpen({ sample }: Scene, held: Held, leastYes: number): boolean {
  return sample.topicalMass(held) > leastYes && held.mass < MOST_YES && !sample.isTyped(held.value);
}

function proposeYesNo(scene: Scene, facet: Facet, held: Held, stated: Held[], template: string): Candidate {
  const { valueKeys, valueLabels, valueAliases } = scene.sample.shelf.index;
  const [key, feature] = [valueKeys[held.value]!, lowered(valueLabels[held.value]!)];
  const subject = facet.form === "flags" ? `${facet.name}>${key}` : facet.name;
  return {
    plan: { form: "choice", facet: facet.name, subject, keys: [[key]] },
    topic: feature,
    gainBits: gainOfChoice(scene, facet, subject, [[held]], stated),
    answerable: facet.answerable,
    wording: () => ({
      text: template.replace("{}", () => feature),
      options: [
        { label: "Yes", kind: "yes", covers: valueAliases[held.value] },
        { label: "No", kind: "no" },
      ],
    }),
  };
}
