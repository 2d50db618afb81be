import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, UserError } from "../../catalog/errors.ts";

const BACKLOG = 4096;

export interface Address {
  host: string;
  port: number;
}

/** Resolves to the URL at which the server listens. */
export async function listen(server: Server, { host, port }: Address): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") {
      throw new UserError(`Port ${port} is already in use. Choose another with --port.`);
    }
    throw new UserError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
