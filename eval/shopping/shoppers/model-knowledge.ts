import { z } from "zod";
import type { Product } from "../../../catalog/product.ts";
import type { ChatModel } from "../../../server/models/chat-model.ts";
import { unlessUnusable } from "../../harness/metered-model.ts";
import { quoteListing } from "../listing.ts";
import type { Knowledge } from "./shopper.ts";

const ROLE = `You are a customer in a shop, and you want the product described below. A sales assistant asks you a question.
Pick the option that is true of your product. Pick "Not sure" if the description does not let you tell, or if the question is about something that a customer would not know, such as a part number.`;

/** A language model plays the shopper. It sees its product and the question, and nothing of the catalog or the belief. */
export function modelKnowledge(model: ChatModel, wanted: Product, knowsBrand: boolean): Knowledge {
  const role = `${ROLE}${knowsBrand ? "" : " You do not know the brand."}\nReply with JSON: {"answer": "<the option>"}.`;
  return async ({ text, options }) => {
    const labels = options.map(({ label }) => label);
    const hints = options.flatMap(({ label, covers }) => (covers ? [JSON.stringify({ [label]: covers })] : []));
    const prompt = [
      `Your product: ${quoteListing(wanted)}`,
      `Question: ${JSON.stringify(text)}`,
      `Options: ${JSON.stringify(labels)}`,
      ...(hints.length > 0 ? [`What the options cover: ${hints.join(" ")}`] : []),
    ];
    const reply = await unlessUnusable(
      model.structured(
        {
          messages: [
            { role: "system", content: role },
            { role: "user", content: prompt.join("\n") },
          ],
          maxTokens: 60,
          temperature: 0,
        },
        z.object({ answer: z.enum(labels) }),
      ),
    );
    return options.filter(({ label, kind }) => label === reply?.answer && kind !== "unsure");
  };
}
