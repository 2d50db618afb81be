import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, UserError } from "../../../catalog/errors.ts";

/** Resolves to the server's URL. */
export async function listen(server: Server, { host, port }: { host: string; port: number }): Promise<string> {
  await once(server.listen({ host, port }), "listening").catch((error: unknown) => {
    throw new UserError(`Cannot listen on port ${port}: ${messageOf(error)}. Choose another --port or --host.`);
  });
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
