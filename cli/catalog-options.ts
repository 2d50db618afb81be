import { InvalidArgumentError, Option } from "commander";

/** `--column NAME=USE`, which may be repeated. Its value suits the `columns` option of readCatalog. */
export function columnOption(): Option {
  return new Option(
    "--column <name=use>",
    'what a column holds, where it cannot be guessed: "Art.=title", "EK=private", "Notes=attribute" (repeatable)',
  ).argParser((text, earlier: Record<string, string> | undefined) => {
    const [, name, use] = /^(.+)=([^=]+)$/.exec(text) ?? [];
    if (!name || !use) throw new InvalidArgumentError('Expected NAME=USE, such as "Art.=title".');
    return { ...earlier, [name]: use.trim() };
  });
}
