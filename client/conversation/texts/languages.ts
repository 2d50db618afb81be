import { de } from "./de.ts";
import { en, type Texts } from "./en.ts";
import { es } from "./es.ts";
import { fr } from "./fr.ts";
import { it } from "./it.ts";
import { nl } from "./nl.ts";

export const TEXTS: Record<string, Texts> = { en, de, es, fr, it, nl };

/** The first of the wanted language tags that there are texts for, or English. */
export function chooseTexts(...wanted: string[]): { language: string; texts: Texts } {
  const codes = wanted.map((tag) => tag.toLowerCase().split(/[-_]/)[0]!);
  const language = codes.find((code) => Object.hasOwn(TEXTS, code)) ?? "en";
  return { language, texts: TEXTS[language]! };
}

export const fill = (text: string, value: string): string => text.replace("{}", () => value);
