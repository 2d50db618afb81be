import { estimateTokens, type Usage } from "../../models/chat-model.ts";
import { BATCH_SIZE, batchesOf, type Draft, judgingRequest } from "./judge.ts";
import { showListings } from "./listing.ts";
import type { Job } from "./prepare.ts";
import { PRODUCTS_SHOWN, QUESTIONS_PER_ROUND } from "./proposer.ts";
import { PROBE_COUNT } from "./trust.ts";

/** Stands in for questions that are yet to be written. */
const TYPICAL_QUESTIONS = new Array<Draft>(QUESTIONS_PER_ROUND).fill({
  text: "Where will you use it most of the time?",
  topic: "place",
  choices: ["Around the house", "In the garden", "At the office", "On the road"],
});
/** Both proposing calls together, apart from their listings. */
const PROPOSING: Usage = { inputTokens: 350, outputTokens: 300 };
/** How much of its limit a judging reply tends to use. */
const REPLY_SHARE = 0.5;

/** The calls and tokens that the jobs are expected to take, with the start-up check. */
export function forecast(jobs: readonly Job[], batchSize: number, measuresTrust: boolean): Usage & { calls: number } {
  const total = { calls: 1, inputTokens: 0, outputTokens: 0 };
  function addJudging({
    questions = TYPICAL_QUESTIONS,
    products,
  }: { questions?: Draft[] } & Pick<Job, "products">): void {
    for (const batch of batchesOf(products, batchSize)) {
      const { messages, maxTokens } = judgingRequest(questions, batch);
      total.calls++;
      total.inputTokens += estimateTokens(messages.map(({ content }) => content).join());
      total.outputTokens += Math.round(REPLY_SHARE * maxTokens);
    }
  }
  for (const job of jobs) {
    addJudging(job);
    if (job.questions) continue;
    total.calls += 2;
    total.inputTokens +=
      PROPOSING.inputTokens + 2 * estimateTokens(showListings(job.products.slice(0, PRODUCTS_SHOWN)));
    total.outputTokens += PROPOSING.outputTokens;
  }
  if (measuresTrust && jobs[0]) {
    const products = new Array(PROBE_COUNT * BATCH_SIZE).fill(jobs[0].products[0]);
    addJudging({ questions: TYPICAL_QUESTIONS.slice(0, 1), products });
  }
  return total;
}
