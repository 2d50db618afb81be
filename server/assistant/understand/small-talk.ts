import { pattern } from "./message.ts";

const HELP = "Tell me what you are looking for, with a budget or anything to avoid, or just tap an answer.";

const REPLIES: [RegExp, string][] = [
  [
    pattern`^(?:hi+|hello+|hey+|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening|day))(?: there| all)?$|^how are you(?: doing| today)?$|^(?:what is|whats) up$`,
    "Hello! What are you looking for?",
  ],
  [
    pattern`^(?:(?:ok|okay|great|perfect|cool|no) )?(?:thanks?(?: you)?|thx|ty|cheers)(?: (?:a lot|so much|very much|for (?:your|the) help))?$`,
    "You're welcome.",
  ],
  [pattern`^(?:(?:good)?bye|see you|that is (?:all|it)|i am done|found it)$`, "Thanks for stopping by."],
  [
    pattern`^(?:ok(?:ay)?|cool|great|nice|perfect|awesome|good|fine|alright|got it|i see|lol|haha+|hmm+|wow|yes|yeah|no|nope)$`,
    "Tap an answer, or tell me more about what you want.",
  ],
  [
    pattern`^(?:(?:can|could) you )?help(?: me)?$|^i need (?:some )?help$|^(?:what (?:can|do) you do|how does this work|who are you|what are you|are you (?:an? )?(?:bot|robot|human|real|ai|person)(?: person)?)$
      |^(?:i am )?just (?:browsing|looking)(?: around)?$|^(?:i )?(?:do not know|am not sure|not sure|no idea)(?: what i (?:want|need))?$|^surprise me$|^what (?:do|would) you (?:sell|have|recommend|suggest|offer)$`,
    `I help you find the right product in this shop. ${HELP}`,
  ],
  [
    pattern`\b(?:(?:return|refund|shipping|delivery|privacy|exchange) (?:polic(?:y|ies)|costs?|times?|fees?|options?)|free (?:shipping|delivery|returns)|(?:do|can|will) you (?:ship|deliver|accept)|(?:how much|how long) (?:is|does|will) (?:the )?(?:shipping|delivery)
      |(?:can|do) i (?:return|pay)|(?:where is|track|cancel) my (?:order|parcel|package)|a refund|opening (?:hours|times)|are you open|(?:discount|promo|coupon) codes?|(?:talk|speak) (?:to|with) (?:an? )?(?:human|person|someone|agent)|customer (?:service|support))\b`,
    "I only know the products. For orders, delivery and returns, please see the shop's own pages.",
  ],
  [
    pattern`\b(?:add|put)\b.* (?:to|in) (?:my |the )?(?:cart|basket)$|^check ?out$`,
    "I can't do that for you, but each product links to where you can buy it.",
  ],
];

/** The reply to a clause that is not about products, or undefined if it may be. */
export function smallTalkReply(clause: string): string | undefined {
  const text = clause.replace(/\?+$/, "");
  return REPLIES.find(([words]) => words.test(text))?.[1];
}

export const NOT_UNDERSTOOD = `Sorry, I didn't catch that. ${HELP}`;
