export default {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts", ".tsx"],
  transform: { "\\.tsx?$": ["@swc/jest", { jsc: { target: "esnext" } }] },
  setupFiles: ["<rootDir>/test/support/seed.ts"],
  // Looked up through jest's sandbox, these globals make numeric loops many times slower.
  sandboxInjectedGlobals: ["Math"],
  testTimeout: 60_000,
};
