import { setTimeout as sleep } from "node:timers/promises";
import { limitFunction } from "p-limit";
import type { Socket } from "socket.io-client";
import { z } from "zod";
import { turnSchema } from "../../server/assistant/turn.ts";
import { pick, type Random } from "../../server/inquiry/random.ts";
import { latencyOf, STEPS_IN_A_VISIT, tapOn, type Latency } from "./latency.ts";
import type { Running } from "./processes.ts";

export interface CrowdSettings {
  sockets: number;
  turnsPerSecond: number;
  seconds: number;
}

export interface CrowdResult extends CrowdSettings, Latency {
  failed: number;
  /** The server's growth in memory, for each open socket with its conversation. */
  kilobytesEach?: number;
}

const ACK_TIMEOUT_MS = 10_000;
const ackSchema = z.object({ value: turnSchema.pick({ conversationId: true, turn: true, question: true }) });

interface Shopper {
  socket: Socket;
  turn?: z.infer<typeof ackSchema>["value"];
}

/**
 * Holds many sockets open, each with a conversation, and sends turns on a fixed schedule. A turn is timed from when it
 * was due, so a server that falls behind is not excused by a client that waits for it.
 */
export async function timeCrowd(
  server: Running,
  openings: readonly string[],
  settings: CrowdSettings,
  random: Random,
): Promise<CrowdResult> {
  const { io } = await import("socket.io-client");
  async function takeTurn(shopper: Shopper): Promise<void> {
    const { socket, turn } = shopper;
    const ack = socket.timeout(ACK_TIMEOUT_MS);
    const sent: Promise<unknown> =
      turn?.question && turn.turn < STEPS_IN_A_VISIT - 1
        ? ack.emitWithAck("input", { conversationId: turn.conversationId, input: tapOn(turn, random) })
        : ack.emitWithAck("open", { message: pick(openings, random) });
    shopper.turn = ackSchema.parse(await sent).value;
  }

  const before = server.memory();
  const shoppers: Shopper[] = [];
  try {
    const arrive = limitFunction(
      async (number: number) => {
        const shopper = { socket: io(server.url, { transports: ["websocket"], forceNew: true, reconnection: false }) };
        shoppers.push(shopper);
        // Shoppers are at every stage of a conversation, as a real crowd is.
        for (let step = 0; step <= number % STEPS_IN_A_VISIT; step++) await takeTurn(shopper);
      },
      { concurrency: 20 },
    );
    await Promise.all(Array.from({ length: settings.sockets }, (_, number) => arrive(number)));
    const after = server.memory();

    const timesMs: number[] = [];
    const turns: Promise<unknown>[] = [];
    const start = performance.now();
    for (let number = 0; number < settings.turnsPerSecond * settings.seconds; number++) {
      const due = start + (1000 * number) / settings.turnsPerSecond;
      if (due > performance.now()) await sleep(due - performance.now());
      turns.push(
        takeTurn(shoppers[number % shoppers.length]!).then(
          () => timesMs.push(performance.now() - due),
          () => {},
        ),
      );
    }
    await Promise.all(turns);
    const kilobytesEach = before && after && (1024 * (after.nowMB - before.nowMB)) / settings.sockets;
    return { ...settings, ...latencyOf(timesMs), failed: turns.length - timesMs.length, kilobytesEach };
  } finally {
    for (const { socket } of shoppers) socket.close();
  }
}
