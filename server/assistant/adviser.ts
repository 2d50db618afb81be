import type { Product } from "../../catalog/product.ts";
import type { Question } from "./turn.ts";

/** A question that a language model proposed. It holds no shopper's words, so all conversations may share it. */
export interface ModelQuestion {
  key: string;
  text: string;
  topic: string;
  /** Two to six labels. A yes/no question has "Yes" and "No", in that order. */
  choices: string[];
  /** Names the judgements in use, so that later ones do not change a conversation's past. */
  revision: number;
  /** How far the judge was trusted when the question was asked. */
  trust: number;
}

/** p(choice is true of the product) by product id, already tempered by how far the judge is trusted. */
export type Judgements = ReadonlyMap<string, readonly number[]>;

/** What a turn may spend. Work that is unfinished at the deadline goes on, for later turns. */
export interface Allowance {
  conversationId: string;
  deadline: AbortSignal;
}

export type FindProduct = (id: string) => Product | undefined;

export interface Situation {
  /** The likeliest products, best first, with their probabilities. */
  likely: { product: Product; probability: number }[];
  probabilityOf(productId: string): number;
  /** The same function for as long as the catalog is unchanged. */
  findProduct: FindProduct;
  /** Keys of the model questions that this conversation has had. */
  asked: string[];
}

/** What a language model adds to the assistant. When the model fails, each method resolves with what it has. */
export interface Adviser {
  /** Questions whose judged products hold most of the belief. */
  propose(situation: Situation, allowance: Allowance): Promise<ModelQuestion[]>;
  judgements(question: ModelQuestion, findProduct: FindProduct): Promise<Judgements>;
  /** Puts a message that the rules could not read into plain English, for the rules to read again. */
  restate(text: string, allowance: Allowance): Promise<{ text: string; language: string } | undefined>;
  /** The same question and options, worded naturally in the language. Only texts and labels change. */
  reword(question: Question, language: string, allowance: Allowance): Promise<Question>;
  /** A notice or reply in the language, with its numbers unchanged. */
  translate(text: string, language: string, allowance: Allowance): Promise<string>;
}
