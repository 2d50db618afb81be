import { createHash } from "node:crypto";

const TOPICS = [
  "place",
  "season",
  "company",
  "pace",
  "mood",
  "habit",
  "skill",
  "time",
  "care",
  "style",
  "load",
  "trip",
];

/** A number that depends on the text alone. */
const hashOf = (text: string) => createHash("sha256").update(text).digest().readUInt32LE();

/** The choice that the expert gives when a listing names none: arbitrary, but the same each time. */
export const hunch = (title: string, choices: any[], labelOf = (choice) => choice) =>
  choices[hashOf(title + labelOf(choices[0])) % choices.length];

export const isExpertQuestion = (text: string) => text.endsWith("suits you?");

/** The messages of a request to the mock server, joined. */
export const promptOf = ({ messages }) => messages.map(({ content }) => content).join("\n");

export type Task = "check" | "concepts" | "questions" | "judge" | "restate" | "reword";

export function taskOf(prompt: string): Task {
  if (prompt.startsWith("You judge")) return "judge";
  if (prompt.includes('{"concepts"')) return "concepts";
  if (prompt.includes('{"questions"')) return "questions";
  if (prompt.includes('"english"')) return "restate";
  return prompt.startsWith("Word each") ? "reword" : "check";
}

export const listingsIn = (prompt: string) =>
  [...prompt.matchAll(/^p\d+: (.*)$/gm)].map(([, json]) => JSON.parse(json));

/**
 * Replies to the adviser's prompts as a capable model would, with no understanding. It picks the choice that a listing
 * names. Its own questions are nonsense that no listing names, and it answers those by a hunch.
 */
export function expertReply(prompt: string): string | object {
  const lastLine = prompt.split("\n").at(-1)!;
  const topics = TOPICS.filter((topic) => !prompt.includes(`Which ${topic} suits you?`)).slice(0, 4);
  switch (taskOf(prompt)) {
    case "check":
      return "OK";
    case "concepts":
      return { concepts: topics };
    case "questions":
      return {
        questions: topics.map((topic) => ({
          topic,
          text: `Which ${topic} suits you?`,
          choices: ["ish", "ful", "less", "like", "ward"].map((ending) => topic + ending),
        })),
      };
    case "restate":
      return { language: "en", english: JSON.parse(lastLine).message };
    case "reword":
      return JSON.parse(lastLine);
    case "judge": {
      const questions = [...prompt.matchAll(/^q\d+: (.*?) (\[.*\])$/gm)];
      const row = (listing) =>
        questions.map(([, text, json], index) => [`q${index + 1}`, answer(text, JSON.parse(json), listing)]);
      return Object.fromEntries(
        listingsIn(prompt).map((listing, index) => [`p${index + 1}`, Object.fromEntries(row(listing))]),
      );
    }
  }
}

function answer(question: string, choices: string[], listing): string {
  if (isExpertQuestion(question)) return hunch(listing.title, choices);
  const text = JSON.stringify(Object.values(listing)).toLowerCase();
  const named = choices.filter((choice) => text.includes(choice.toLowerCase().replace(/s$/, "")));
  return named.length === 1 ? named[0] : "unknown";
}
