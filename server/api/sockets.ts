import type { IncomingMessage, Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import type { z } from "zod";
import { messageOf } from "../../catalog/errors.ts";
import type { Turn } from "../assistant/turn.ts";
import { checked, Refusal } from "../shop/refusal.ts";
import type { Doors } from "./doors.ts";
import { LIMITS } from "./limits.ts";
import * as schemas from "./schemas.ts";

interface NodeEvents {
  moved(conversationId: string): void;
}

export type SocketServer = Server<schemas.ClientEvents, schemas.ServerEvents, NodeEvents>;

/** Each socket is in the room of the one conversation that it last used. */
export async function attachSockets(httpServer: HttpServer, doors: Doors): Promise<SocketServer> {
  const { shop, gate } = doors;
  const clients = new WeakMap<IncomingMessage, string>();
  const socketCounts = new Map<string, number>();

  async function admit(request: IncomingMessage): Promise<void> {
    doors.checkOpen();
    gate.checkOrigin(request);
    const client = gate.clientOf(request);
    clients.set(request, client);
    await gate.admit(client);
    if (io.engine.clientsCount >= LIMITS.socketsPerNode || (socketCounts.get(client) ?? 0) >= gate.socketsPerAddress) {
      throw new Refusal("rate-limited", "There are too many open connections.");
    }
  }

  const io: SocketServer = new Server(httpServer, {
    serveClient: false,
    maxHttpBufferSize: LIMITS.requestBytes,
    connectTimeout: 10_000,
    cors: { origin: "*" },
    adapter: shop.store.pool && (await import("./postgres-adapter.ts")).postgresAdapter(shop.store.pool, shop.log),
    allowRequest(request, answer) {
      admit(request).then(
        () => answer(null, true),
        (error) => answer(messageOf(error), false),
      );
    },
  });

  io.engine.on("connection", (connection: Socket["conn"]) => {
    const client = clients.get(connection.request)!;
    socketCounts.set(client, (socketCounts.get(client) ?? 0) + 1);
    releaseWhenSent(connection);
    connection.once("close", () => {
      const left = socketCounts.get(client)! - 1;
      if (left > 0) socketCounts.set(client, left);
      else socketCounts.delete(client);
    });
  });
  io.on("connection", (socket) => listen(socket, clients.get(socket.request)!, doors));
  doors.metrics.gauge("whittle_sockets", "Open sockets.", () => io.engine.clientsCount);
  pushTurns(io, doors);
  return io;
}

/**
 * An idle socket's write buffer ages into V8's old generation, from where it keeps a sent reply alive until the next
 * full garbage collection. Both transports have encoded the packets by the time of "drain".
 */
function releaseWhenSent(connection: Socket["conn"]): void {
  let sent: unknown[] = [];
  connection.on("flush", (packets: unknown[]) => (sent = packets)).on("drain", () => (sent.length = 0));
}

function listen(socket: Socket, client: string, doors: Doors): void {
  const { shop, gate, metrics } = doors;
  const { conversations } = shop;

  function follow(turn: Turn): Turn {
    if (socket.connected && !socket.rooms.has(turn.conversationId)) {
      for (const room of socket.rooms) if (room !== socket.id) void socket.leave(room);
      void socket.join(turn.conversationId);
    }
    return turn;
  }

  async function handle(event: unknown, message: unknown): Promise<Turn | null> {
    const read = <T>(schema: z.ZodType<T>): T => checked(schema, message ?? {});
    switch (event) {
      case "open":
        return follow(await conversations.open(read(schemas.startSchema)));
      case "input": {
        const { conversationId, input } = read(schemas.socketInputSchema);
        return follow(await conversations.send(conversationId, input, socket.id));
      }
      case "resume":
        return follow(await conversations.view(read(schemas.conversationRefSchema).conversationId));
      case "track": {
        const { conversationId, event } = read(schemas.socketEventSchema);
        return conversations.track(conversationId, event).then(() => null);
      }
      default:
        throw new Refusal("not-found", "The events are open, input, resume and track.");
    }
  }

  socket.onAny(async (event: unknown, ...args: unknown[]) => {
    const startedAt = performance.now();
    const acknowledge = typeof args.at(-1) === "function" ? (args.pop() as (reply: unknown) => void) : undefined;
    let reply: schemas.Ack<Turn | null>;
    try {
      doors.checkOpen();
      gate.checkOrigin(socket.request);
      await gate.admit(client);
      reply = { ok: true, value: await handle(event, args[0]) };
    } catch (error) {
      reply = { ok: false, problem: doors.problemOf(error) };
    }
    acknowledge?.(reply);
    metrics.observe("socket", reply.ok ? String(event) : "none", reply.ok ? "ok" : reply.problem.code, startedAt);
  });
}

/** Nodes tell each other only which conversation moved. One that has a socket on it reads the turn from the store. */
function pushTurns(io: SocketServer, { shop, problemOf }: Doors): void {
  const { rooms } = io.sockets.adapter;
  shop.conversations.on("stored", ({ turn, sender = "" }) => {
    if (turn.turn === 0) return;
    const room = rooms.get(turn.conversationId);
    if (room && room.size > +room.has(sender)) io.local.to(turn.conversationId).except(sender).emit("turn", turn);
    if (shop.store.pool) io.serverSideEmit("moved", turn.conversationId);
  });
  io.on("moved", (id) => {
    if (rooms.has(id)) shop.conversations.view(id).then((turn) => io.local.to(id).emit("turn", turn), problemOf);
  });
}
