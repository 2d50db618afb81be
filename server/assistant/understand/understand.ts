import type { Meaning } from "../../models/embedding/meaning.ts";
import type { Setting, Understanding } from "../wish.ts";
import { hearAnswer, tapNamedOptions } from "./answers.ts";
import { hasBound } from "./bounds.ts";
import { wishForLeaning } from "./comparisons.ts";
import { hearDescription, wishForCategory } from "./description.ts";
import { Hearing } from "./hearing.ts";
import { takeLeanings } from "./leanings.ts";
import { wishForLimit } from "./limit-wishes.ts";
import { takeLimits } from "./limits.ts";
import { clausesOf, Message, plainText } from "./message.ts";
import { hearPointing } from "./pointing.ts";
import { hearProductQuestion } from "./product-questions.ts";
import { takeRecipient, wishForRecipient } from "./recipient.ts";
import { favourDenials, hearRefusals } from "./refusals.ts";
import { dropReplacedWishes } from "./replacements.ts";
import { NOT_UNDERSTOOD, smallTalkReply } from "./small-talk.ts";
import { hearConsent, hearWaiver } from "./waivers.ts";

const SALE = /\bon (?:sale|offer|clearance)\b|\bdiscount(?:s|ed)?\b/u;
/** What begins a separate point: a clause, a figure, a refusal or an alternative. */
const POINT = /[,;!?\n]|\. |(?<![\d.,])\d+|\b(?:no|not|non|without|free|or|and)\b/g;
const MAX_POINTS = 50;
const TOO_MUCH = "That is more than I can take in at once. Please tell me the few things that matter most.";
/** Each costs a look at the listings on the screen, and a reply to more would not be read. */
const MAX_PRODUCT_REMARKS = 4;

/** Turns what a shopper typed into wishes, taps and replies. The embedded model is asked only where words fail. */
export async function understand(text: string, setting: Setting, meaning?: Meaning): Promise<Understanding> {
  const hearing = new Hearing(setting, meaning);
  const plain = plainText(text);
  if ((plain.match(POINT)?.length ?? 0) > MAX_POINTS)
    return { wishes: [], notice: { kind: "not-understood", text: TOO_MUCH } };
  const category = wishForCategory(plain, setting.shelf);
  if (category) {
    hearing.wishes.push(category);
    dropReplacedWishes(plain, hearing);
  } else {
    await hearWishes(await hearRemarks(clausesOf(plain), hearing), plain, hearing);
  }

  tapNamedOptions(hearing);
  if (hearing.isEmpty && hearing.pleasantry) hearing.say(hearing.pleasantry);
  if (hearing.isEmpty) hearing.notice = { kind: "not-understood", text: NOT_UNDERSTOOD };
  return hearing.conclude();
}

/** Reads the clauses that answer, ask, point or chat, and returns the rest as one text. */
async function hearRemarks(clauses: string[], hearing: Hearing): Promise<string> {
  const wishful: string[] = [];
  let productRemarks = 0;
  for (const clause of clauses) {
    if (await hearConsent(clause, hearing)) continue;
    const rest = hearAnswer(clause, hearing);
    // A limit must not go down with its clause, as it would in "I don't mind paying up to 200".
    const isBounded = hasBound(rest);
    const reply = isBounded ? undefined : smallTalkReply(rest);
    if (reply) hearing.pleasantry = reply;
    if (!rest || reply || (!isBounded && hearWaiver(rest, hearing))) continue;

    let left = rest;
    if (productRemarks < MAX_PRODUCT_REMARKS) {
      const mayAsk = !isBounded || /^(?:is|does) (?:it|this|that|the)\b/.test(rest);
      left = mayAsk && (await hearProductQuestion(rest, hearing)) ? "" : await hearPointing(rest, hearing);
      if (left !== rest) productRemarks++;
    }
    if (left) wishful.push(left.replaceAll("?", ""));
  }
  return wishful.join(" , ");
}

/** Figures and people are taken out first, but become wishes last, because what they mean depends on the product. */
async function hearWishes(text: string, wholeText: string, hearing: Hearing): Promise<void> {
  if (!text) return;
  const message = new Message(text);
  const limits = takeLimits(message, hearing);
  const leanings = takeLeanings(message, hearing.shelf);
  hearRefusals(message, hearing);
  const recipient = takeRecipient(message);
  if (message.take(SALE, () => true).length > 0)
    hearing.say("I can't pick out what is on sale, but reduced prices are marked.");
  await hearDescription(message.text, hearing);
  if (hearing.notice?.kind === "not-sold") {
    for (const limit of limits)
      if (limit.measures === "money" && hearing.shelf.facet("price")) wishForLimit(limit, hearing);
    return;
  }

  dropReplacedWishes(wholeText, hearing);
  favourDenials(hearing);
  if (recipient) wishForRecipient(recipient, hearing);
  for (const limit of limits) wishForLimit(limit, hearing);
  for (const leaning of leanings.slice(0, MAX_PRODUCT_REMARKS)) await wishForLeaning(leaning, hearing);
}
