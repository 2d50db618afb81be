import { createServer, type Server } from "node:http";
import express, { type ErrorRequestHandler, type Request } from "express";
import helmet from "helmet";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { messageOf, UserError } from "../../../catalog/errors.ts";
import type { Random } from "../../../server/inquiry/random.ts";
import { clientPath } from "../../../server/paths.ts";
import { GRADES, TESTS } from "../protocol.ts";
import { applyEdit } from "../scenes/edit.ts";
import { blockIndexSchema as block, draftSchema, lookSchema, sceneSchema } from "../scenes/scene.ts";
import { keeperView, MAX_HISTORY } from "./keeper.ts";
import { pictureOf } from "./pictures.ts";
import { SeekerGame } from "./seeker.ts";

const MAX_GAMES = 1000;

const editSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("add"), look: lookSchema }),
  z.object({ type: z.enum(["remove", "ground", "lift"]), block }),
  z.object({ type: z.literal("restyle"), block, look: lookSchema.partial() }),
  z.object({ type: z.literal("touch"), block, other: block, touching: z.boolean() }),
  z.object({ type: z.literal("stack"), block, base: block }),
]);

const editingSchema = z
  .object({ scene: draftSchema, edit: editSchema })
  .refine(
    ({ scene, edit }) => Object.values(edit).every((value) => typeof value !== "number" || value < scene.length),
    "the edit names a block that does not exist",
  );

const keepingSchema = z.object({
  history: z
    .array(z.object({ scene: sceneSchema, follows: z.boolean() }))
    .min(1)
    .max(MAX_HISTORY),
  rejected: z.array(z.string()).max(1000),
});

class UnknownGame extends UserError {}

/** Serves the game's page under /zendo/ and its moves under /zendo/api/. `newRandom` deals each game. */
export function createGameServer(newRandom: () => Random): Server {
  const games = new LRUCache<string, SeekerGame>({ max: MAX_GAMES });
  const gameOf = (request: Request): SeekerGame => {
    const game = games.get(String(request.params.id));
    if (!game) throw new UnknownGame("That game is no longer on the server. Start a new one.");
    return game;
  };

  const api = express.Router().use(express.json());
  const post = <Body>(
    path: string,
    schema: z.ZodType<Body>,
    handle: (body: Body, request: Request) => unknown,
  ): void => {
    api.post(path, async (request, response) => {
      const body = schema.safeParse(request.body);
      if (!body.success) throw new UserError(z.prettifyError(body.error));
      response.json(await handle(body.data, request));
    });
  };
  const nothing = z.object({});
  post("/edit", editingSchema, ({ scene, edit }) => pictureOf(applyEdit(scene, edit)));
  post("/keeper", keepingSchema, ({ history, rejected }) => keeperView(history, rejected));
  post("/games", z.object({ grade: z.enum(GRADES) }), ({ grade }) => {
    const game = new SeekerGame(grade, newRandom());
    games.set(game.id, game);
    return game.view();
  });
  post("/games/:id/experiments", z.object({ scene: sceneSchema }), ({ scene }, request) =>
    gameOf(request).experiment(scene),
  );
  post("/games/:id/hint", nothing, (_, request) => gameOf(request).hint());
  post("/games/:id/tests", nothing, (_, request) => gameOf(request).startTests());
  post("/games/:id/answers", z.object({ answers: z.array(z.boolean()).length(TESTS) }), ({ answers }, request) =>
    gameOf(request).finish(answers),
  );

  const app = express()
    // Phones on the local network reach the game over plain HTTP.
    .use(helmet({ contentSecurityPolicy: { directives: { upgradeInsecureRequests: null } } }))
    .get("/", (_, response) => response.redirect("/zendo/"))
    .use("/zendo/api", api)
    .use("/zendo", express.static(clientPath("zendo")))
    .use(reportProblem);
  return createServer(app);
}

const reportProblem: ErrorRequestHandler = (error: Error & { status?: number }, _request, response, next) => {
  const status = error instanceof UnknownGame ? 404 : error instanceof UserError ? 400 : error.status;
  if (status === undefined) return next(error);
  response
    .status(status)
    .type("application/problem+json")
    .json({ status, detail: messageOf(error) });
};
