import { io, type Socket } from "socket.io-client";
import type { Ack, ClientEvents, ServerEvents, ShopperEvent, Turn } from "../../server/api/types.ts";
import { browserMemory, type Memory } from "./memory.ts";
import { type Event, reduce, type Request, type State } from "./state.ts";

const ACK_TIMEOUT_MS = 45_000;
const RETRY_SECONDS = 2;

type WithoutId<T> = T extends unknown ? Omit<T, "id"> : never;
export type Intent = WithoutId<Request>;

/**
 * One shopper's conversation with a server. A request is saved, then sent until it is acknowledged, across dropped
 * connections and page loads. Its id stays the same, so the server stores it once.
 */
export class Session {
  state: State;
  private readonly memory?: Memory<Pick<State, "conversationId" | "pending">>;
  private readonly socket: Socket<ServerEvents, ClientEvents>;
  private readonly listeners = new Set<(event: Event, before: State) => void>();
  private retry?: ReturnType<typeof setTimeout>;

  /** `server` is Whittle's address, ending in a slash. A trial is not remembered and stays out of the shop's results. */
  constructor(
    readonly server: URL,
    private readonly options: { trial?: boolean } = {},
  ) {
    if (!options.trial) this.memory = browserMemory("localStorage", `whittle:conversation:${server}`);
    this.state = this.memory?.load() ?? {};
    this.socket = io(server.origin, {
      path: `${server.pathname}socket.io`,
      transports: ["websocket"],
      autoConnect: false,
      forceNew: true,
      reconnectionDelay: 300,
    });
    const lost = (): void => {
      this.dispatch({ type: "connection", offline: true });
      // Socket.IO reconnects by itself unless it was the server that said no.
      if (!this.socket.active) this.syncLater();
    };
    this.socket
      .on("connect", () => {
        this.dispatch({ type: "connection", offline: false });
        this.sync();
      })
      .on("disconnect", lost)
      .on("connect_error", lost)
      .on("turn", (turn) => this.dispatch({ type: "synced", turn }));
  }

  /** Until this is called, the session costs the server nothing. */
  connect(): void {
    if (!this.socket.active) this.socket.connect();
  }

  close(): void {
    this.socket.off().disconnect();
    clearTimeout(this.retry);
  }

  subscribe(listener: (event: Event, before: State) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Returns false, and does nothing, while an earlier request is on its way. */
  send(intent: Intent): boolean {
    // randomUUID is missing on plain http pages.
    const request = { ...intent, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
    this.dispatch({ type: "requested", request });
    if (this.state.pending !== request) return false;
    this.sync();
    return true;
  }

  say(text: string): boolean {
    return this.send(this.state.conversationId ? { type: "text", text } : { type: "opening", message: text });
  }

  restart(): void {
    this.dispatch({ type: "restarted" });
  }

  /** Over HTTP, because a click on a product may leave the page, and only `keepalive` outlives that. */
  track(event: ShopperEvent): void {
    fetch(new URL(`api/conversations/${this.state.conversationId}/events`, this.server), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(event),
      keepalive: true,
    }).catch(() => {});
  }

  private dispatch(event: Event): void {
    const before = this.state;
    const { conversationId, pending } = (this.state = reduce(before, event));
    if (this.state === before) return;
    if (conversationId !== before.conversationId || pending !== before.pending) {
      this.memory?.save({ conversationId, pending });
    }
    for (const listener of this.listeners) listener(event, before);
  }

  /** Sends the pending request or, if there is none, fetches the current turn. */
  private sync(): void {
    clearTimeout(this.retry);
    if (!this.socket.connected) return this.connect();
    const { conversationId, pending } = this.state;
    const settle = (lost: Error | null, reply: Ack<Turn>): void => {
      if (this.state.conversationId !== conversationId) return;
      if (lost) return this.syncLater();
      if (reply.ok) {
        const turn = reply.value;
        return this.dispatch(pending ? { type: "stored", requestId: pending.id, turn } : { type: "synced", turn });
      }
      const { code, retryAfterSeconds } = reply.problem;
      if (code === "rate-limited" || code === "unavailable") return this.syncLater(retryAfterSeconds);
      this.dispatch({ type: "refused", requestId: pending?.id, code });
      if (pending) this.sync();
    };

    if (pending?.type === "opening") {
      this.socket.timeout(ACK_TIMEOUT_MS).emit("open", { message: pending.message, ...this.options }, settle);
    } else if (conversationId && pending) {
      this.socket.timeout(ACK_TIMEOUT_MS).emit("input", { conversationId, input: pending }, settle);
    } else if (conversationId) {
      this.socket.timeout(ACK_TIMEOUT_MS).emit("resume", { conversationId }, settle);
    }
  }

  private syncLater(seconds = RETRY_SECONDS): void {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.sync(), seconds * 1000);
  }
}
