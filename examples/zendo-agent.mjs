// A small Zendo agent. It believes that the rule is "some block has X" or "no block has X" for one colour, size or
// orientation X. Score it with:
//
//   whittle eval zendo -- node examples/zendo-agent.mjs
import { createInterface } from "node:readline";

const VALUES = {
  color: ["red", "green", "blue"],
  size: ["small", "medium", "large"],
  orientation: ["upright", "left", "right", "strange"],
};

const RULES = Object.entries(VALUES).flatMap(([attribute, values]) =>
  values.flatMap((value) => {
    const some = (scene) => scene.some((block) => block[attribute] === value);
    return [some, (scene) => !some(scene)];
  }),
);

const LONE_BLOCKS = VALUES.color.flatMap((color) =>
  VALUES.size.flatMap((size) => VALUES.orientation.map((orientation) => [{ color, size, orientation }])),
);

/** The share of the rules that fit the history which say that the scene follows. */
function probability(history, scene) {
  const fitting = RULES.filter((rule) => history.every((seen) => rule(seen.scene) === seen.follows));
  return fitting.length === 0 ? 0.5 : fitting.filter((rule) => rule(scene)).length / fitting.length;
}

function reply({ type, history, scenes }) {
  if (type === "predict") return { probabilities: scenes.map((scene) => probability(history, scene)) };
  const certainty = (scene) => Math.abs(probability(history, scene) - 0.5);
  return { scene: LONE_BLOCKS.toSorted((a, b) => certainty(a) - certainty(b))[0] };
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(reply(JSON.parse(line))));
