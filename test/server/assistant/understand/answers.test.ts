import { demoProducts } from "../../../../catalog/demo/shop.ts";
import type { Option, Question } from "../../../../server/assistant/turn.ts";
import { understand } from "../../../../server/assistant/understand/understand.ts";
import { shopOf } from "./shopper.ts";

const shop = shopOf(demoProducts);

function questionOf(topic: string, options: Omit<Option, "id">[], unit?: string): Question {
  const all = [...options, { label: "Not sure", kind: "unsure" as const }];
  return {
    id: "q",
    text: "?",
    topic,
    unit,
    gainBits: 1,
    why: "",
    options: all.map((option) => ({ ...option, id: option.label })),
  };
}

const QUESTIONS = {
  colour: questionOf("color", [
    { label: "Red or Orange", kind: "value" },
    { label: "Blue", kind: "value", covers: ["navy", "teal"] },
    { label: "Black", kind: "value" },
    { label: "Something else", kind: "other" },
  ]),
  hood: questionOf("hood", [
    { label: "Yes", kind: "yes" },
    { label: "No", kind: "no" },
  ]),
  capacity: questionOf(
    "capacity",
    [
      { label: "Under 20 L", kind: "range", max: 20 },
      { label: "20 to 40 L", kind: "range", min: 20, max: 40 },
      { label: "40 L or more", kind: "range", min: 40 },
    ],
    "L",
  ),
};

async function reply(question: keyof typeof QUESTIONS, text: string) {
  const { shelf } = await shop();
  return understand(text, {
    shelf,
    question: QUESTIONS[question],
    wishes: [],
    answers: [],
    shown: async () => [],
    relaxable: async () => [],
  });
}

test.each<[keyof typeof QUESTIONS, string, string[] | undefined]>([
  ["colour", "blue", ["Blue"]],
  ["colour", "I think navy would be nice", ["Blue"]],
  ["colour", "ornage", ["Red or Orange"]],
  ["colour", "black or blue", ["Blue", "Black"]],
  ["colour", "the third option", ["Black"]],
  ["colour", "none of those", ["Something else"]],
  ["colour", "honestly I don't mind", ["Not sure"]],
  ["colour", "any colour is fine", ["Not sure"]],
  ["colour", "not blue", undefined],
  ["hood", "yes please", ["Yes"]],
  ["hood", "yeah, but under 100", ["Yes"]],
  ["hood", "I do want a hood", ["Yes"]],
  ["hood", "nah", ["No"]],
  ["hood", "not really", ["No"]],
  ["hood", "no hood", ["No"]],
  ["hood", "no idea", ["Not sure"]],
  ["capacity", "30", ["20 to 40 L"]],
  ["capacity", "45 litres", ["40 L or more"]],
  ["capacity", "3 gallons", ["Under 20 L"]],
  ["capacity", "the biggest", ["40 L or more"]],
  ["capacity", "something small", ["Under 20 L"]],
])("asked about %s, “%s” picks %j", async (question, text, picked) => {
  expect((await reply(question, text)).optionIds).toEqual(picked);
});

test("a bare limit is in the question's unit, unless it is money", async () => {
  expect((await reply("capacity", "at least 25")).wishes).toMatchObject([{ facet: "attribute:capacity", min: 25 }]);
  expect((await reply("capacity", "at least $25")).wishes).toMatchObject([{ facet: "price", min: 25 }]);
});
