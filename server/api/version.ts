import { createRequire } from "node:module";

const { version, engines } = createRequire(import.meta.url)("whittle/package.json");

export const VERSION: string = version;
export const OLDEST_NODE: number = parseInt(engines.node.replace(">=", ""));
