import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const examples = (...pairs: [any, any][]) => pairs.map(([input, output]) => ({ args: [input], output }));

/** A model's reply with one hypothesis. */
export const reply = (rule: string, expression: string) =>
  `Rule: ${rule}\n\`\`\`js\nconst f = (x) => ${expression};\n\`\`\`\n`;

/** A temporary folder, and a function that writes a file there and returns its path. */
export function useFiles() {
  const folder = mkdtempSync(join(tmpdir(), "whittle-induction-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, write };
}
