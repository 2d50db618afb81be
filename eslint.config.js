import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

/** Forbids the files to import from the folders. */
const mayNotImport = (files, folders, options = {}) => ({
  files,
  rules: {
    "@typescript-eslint/no-restricted-imports": [
      "error",
      {
        patterns: [
          { regex: `^(\\.\\./)+(${folders.join("|")})`, message: "Imports go one way: cli → eval → server → catalog." },
          ...(options.also ?? []),
        ],
      },
    ],
  },
});

export default ts.config(
  { ignores: ["dist", ".whittle"] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{catalog,server,eval,cli,client}/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ["test/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  mayNotImport(["catalog/**"], ["server/", "eval/", "cli/", "client/"]),
  mayNotImport(["server/**"], ["eval/", "cli/", "client/"]),
  mayNotImport(["server/inquiry/**"], ["[a-z]"]),
  mayNotImport(["eval/**"], ["cli/", "client/"]),
  mayNotImport(["client/**"], ["catalog/", "cli/", "server/(?!api/types)", "eval/(?!zendo/.*types)"], {
    also: [{ regex: "/(server|eval)/", allowTypeImports: true, message: "The client imports only the API's types." }],
  }),
);
