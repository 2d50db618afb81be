/** Questions in free text can be answered only by a shopper who understands them. */
export const NEEDS = {
  model: "a language model (--model openai:NAME)",
  "model shopper": "a language model that also plays the shopper (--model openai:NAME)",
};
type Need = keyof typeof NEEDS;

interface About {
  label: string;
  /** Ablations are Whittle with one part changed, and run only on request. */
  ablation?: boolean;
  needs?: Need;
}

const ABOUT = {
  whittle: { label: "Whittle" },
  "filter-quiz": { label: "Filter quiz" },
  random: { label: "Random questions" },
  search: { label: "Search alone" },
  published: { label: "Published method", needs: "model shopper" },
  plain: { label: "Plain LLM", needs: "model shopper" },
  react: { label: "ReAct", needs: "model shopper" },
  "yes-no": { label: "Yes/no only", ablation: true },
  "no-noise": { label: "No noise model", ablation: true },
  "no-concepts": { label: "No Mixture of Concepts", ablation: true, needs: "model" },
  "attributes-alone": { label: "Attributes alone", ablation: true },
  "embedded-alone": { label: "Embedded judge alone", ablation: true, needs: "model" },
  "model-alone": { label: "Model judge alone", ablation: true, needs: "model" },
} satisfies Record<string, About>;

export type PolicyName = keyof typeof ABOUT;
export const POLICIES: Record<PolicyName, About> = ABOUT;
export const POLICY_NAMES = Object.keys(ABOUT) as PolicyName[];
