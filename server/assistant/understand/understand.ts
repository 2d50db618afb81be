import type { Meaning } from "../../models/embedding/meaning.ts";
import type { Setting, Understanding } from "../wish.ts";
import { hearAnswer, tapNamedOptions } from "./answers.ts";
import { hearDescription, wishForCategory } from "./description.ts";
import { Hearing } from "./hearing.ts";
import { takeLeanings, wishForLeaning } from "./leanings.ts";
import { takeLimits, wishForLimit } from "./limits.ts";
import { clausesOf, Message, plainText } from "./message.ts";
import { hearPointing } from "./pointing.ts";
import { hearProductQuestion } from "./product-questions.ts";
import { takeRecipient, wishForRecipient } from "./recipient.ts";
import { hearRefusals } from "./refusals.ts";
import { dropReplacedWishes, hearConsent, hearWaiver } from "./second-thoughts.ts";
import { NOT_UNDERSTOOD, smallTalkReply } from "./small-talk.ts";

const SALE = /\bon (?:sale|offer|clearance)\b|\bdiscount(?:s|ed)?\b/u;

/** Turns what a shopper typed into wishes, taps and replies. The embedded model is asked only where words fail. */
export async function understand(text: string, setting: Setting, meaning?: Meaning): Promise<Understanding> {
  const hearing = new Hearing(setting, meaning);
  const plain = plainText(text);
  const category = wishForCategory(plain, setting.shelf);

  if (category) {
    hearing.wishes.push(category);
    dropReplacedWishes(plain, hearing);
  } else {
    const wishful: string[] = [];
    for (const clause of clausesOf(plain)) {
      if (await hearConsent(clause, hearing)) continue;
      const rest = hearAnswer(clause, hearing);
      const reply = smallTalkReply(rest);
      hearing.pleasantry = reply ?? hearing.pleasantry;
      if (!rest || reply || hearWaiver(rest, hearing) || (await hearProductQuestion(rest, hearing))) continue;
      wishful.push(await hearPointing(rest, hearing));
    }
    await hearWishes(wishful.join(" , ").replaceAll("?", ""), plain, hearing);
  }

  if (hearing.notice?.kind === "not-sold") return { wishes: [], notice: hearing.notice, unmet: hearing.unmet };
  tapNamedOptions(hearing);
  if (hearing.isEmpty && hearing.pleasantry) hearing.say(hearing.pleasantry);
  if (hearing.isEmpty) hearing.notice = { kind: "not-understood", text: NOT_UNDERSTOOD };
  return hearing.conclude();
}

/** Figures and people are taken out first, but become wishes last, because what they mean depends on the product. */
async function hearWishes(text: string, wholeText: string, hearing: Hearing): Promise<void> {
  if (!text) return;
  const message = new Message(text);
  const limits = takeLimits(message, hearing);
  const leanings = takeLeanings(message, hearing);
  hearRefusals(message, hearing);
  const recipient = takeRecipient(message);
  if (message.take(SALE, () => true).length > 0)
    hearing.say("I can't pick out what is on sale, but reduced prices are marked.");
  await hearDescription(message.text, hearing);
  if (hearing.notice?.kind === "not-sold") return;

  dropReplacedWishes(wholeText, hearing);
  if (recipient) wishForRecipient(recipient, hearing);
  for (const limit of limits) wishForLimit(limit, hearing);
  for (const leaning of leanings) await wishForLeaning(leaning, hearing);
}
