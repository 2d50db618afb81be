// Builds the browser code into dist/client. `node client/build.mjs console` builds one target.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";

// The first versions with light-dark() and relative colours, which the theme is made of.
const BROWSERS = ["chrome123", "firefox128", "safari18"];

const source = (...parts) => resolve(import.meta.dirname, ...parts);
const output = (...parts) => source("../dist/client", ...parts);

/** The page in client/FOLDER/index.html, to be served at `base`. Fixed file names let a build overwrite the last. */
const page = (folder, base) => ({
  root: source(folder),
  base,
  build: {
    outDir: output(`.${base}`),
    modulePreload: false,
    assetsInlineLimit: 0,
    rolldownOptions: { output: { entryFileNames: `assets/${folder}.js`, assetFileNames: "assets/[name][extname]" } },
  },
});

const targets = {
  chat: page("chat", "/"),
  console: page("console", "/console/"),
  zendo: page("zendo", "/zendo/"),
  // An application build, because library mode leaves its output only partly minified.
  widget: {
    root: source("widget"),
    build: {
      outDir: output(),
      modulePreload: false,
      rolldownOptions: { input: source("widget/main.tsx"), output: { format: "iife", entryFileNames: "widget.js" } },
    },
  },
};

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(targets, name));
if (unknown) {
  console.error(`There is no target "${unknown}". The targets are ${Object.keys(targets).join(", ")}.`);
  process.exit(1);
}

for (const name of wanted.length ? wanted : Object.keys(targets)) {
  const target = targets[name];
  if (!existsSync(target.build.rolldownOptions.input ?? resolve(target.root, "index.html"))) continue;
  await build({
    ...target,
    configFile: false,
    logLevel: "warn",
    oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
    build: { ...target.build, cssTarget: BROWSERS, emptyOutDir: false, reportCompressedSize: false },
  });
}
