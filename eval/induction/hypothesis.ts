import { compiles } from "../sandbox/sandbox.ts";

export interface Hypothesis {
  /** The rule in plain words. */
  rule: string;
  /** JavaScript that defines a function `f`. Run it only in the sandbox. */
  code: string;
}

/** How a model is told to write a hypothesis so that `parseHypotheses` can read it. */
export function replyFormat(parameters: string): string {
  return `Rule: <the rule in one sentence>\n\`\`\`js\nfunction f(${parameters}) {\n  <plain JavaScript that returns the result>\n}\n\`\`\``;
}

/** p(h) ∝ 1 / words in the rule. */
export function logLengthPrior({ rule }: Pick<Hypothesis, "rule">): number {
  return -Math.log(rule.trim().split(/\s+/).length);
}

const CODE_BLOCK = /```[^\n`]*\n([^]*?)(?:```|$)/g;
const FUNCTION_NAME =
  /^(?:function\s+(\w+)\s*\(|(?:const|let|var)\s+(\w+)\s*=\s*(?:function\b|(?:\([^)]*\)|\w+)\s*=>))/gm;
const RULE_LABEL = /^[\s#*\d.)-]*(?:new |revised )?rule(?: \d+)?\**:[\s*]*(.+)/gim;

/** Every well-formed function in a model's reply, each with the rule stated before it. None: a degenerate reply. */
export async function parseHypotheses(reply: string): Promise<Hypothesis[]> {
  const fenced = reply.includes("```") ? reply : reply.replace(/^function\b[^]*^\}/m, "```\n$&\n```");
  const hypotheses: Hypothesis[] = [];
  let proseStart = 0;
  for (const block of fenced.matchAll(CODE_BLOCK)) {
    const code = definingF(block[1]!.trim().replace(/^export (default )?/gm, ""));
    if (code === undefined || !(await compiles(code))) continue;
    hypotheses.push({ rule: ruleIn(fenced.slice(proseStart, block.index)) ?? code, code });
    proseStart = block.index + block[0].length;
  }
  return hypotheses;
}

/** Models often choose their own name; helpers usually come before the main function. */
function definingF(code: string): string | undefined {
  const names = [...code.matchAll(FUNCTION_NAME)].map((match) => match[1] ?? match[2]!);
  if (names.length === 0) return undefined;
  return names.includes("f") ? code : `${code}\nconst f = ${names.at(-1)};`;
}

/** The last line labelled as a rule, or else the last line. */
export function ruleIn(prose: string): string | undefined {
  const labelled = [...prose.matchAll(RULE_LABEL)].at(-1)?.[1];
  return (labelled ?? prose.trim().split("\n").at(-1)!).trim() || undefined;
}
