import { createAdapter } from "@socket.io/postgres-adapter";
import pg from "pg";
import { messageOf } from "../../catalog/errors.ts";
import type { Log } from "../shop/log.ts";

export function postgresAdapter(pool: pg.Pool, log: Log): ReturnType<typeof createAdapter> {
  // The adapter never gives back a listening connection that it has lost. Taken from the pool, each would be a slot gone.
  async function connect(): Promise<pg.Client & { release(): void }> {
    const client = new pg.Client(pool.options).on("error", () => {});
    await client.connect();
    return Object.assign(client, { release: () => void client.end() });
  }
  return createAdapter({ query: pool.query.bind(pool), connect } as unknown as pg.Pool, {
    errorHandler: (error) => log.debug({ cause: messageOf(error) }, "A message between nodes was lost"),
  });
}
