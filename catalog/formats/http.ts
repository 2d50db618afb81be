import { unescape } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../errors.ts";
import { LIMITS, megabytes } from "./limits.ts";

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 120_000;
const SILENCE_MS = 60_000;

export interface Reply {
  response: Response;
  /** Fails if the server falls silent, breaks off, or sends more than the limit. */
  body(limitBytes?: number): AsyncGenerator<Uint8Array>;
  discard(): void;
}

/** An address without its password and query, which may hold a token. */
export function shownAddress(url: URL): string {
  return url.origin + url.pathname.replace(/\/$/, "");
}

/** Gets an address, waiting and trying again while the server is busy or failing. Other statuses are the caller's. */
export async function get(url: URL, signal: AbortSignal): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    let waitMs = FIRST_WAIT_MS * 2 ** (attempt - 1);
    let failure: string;
    try {
      const reply = await request(url, signal);
      const { status, headers } = reply.response;
      if (status !== 408 && status !== 429 && status !== 430 && status < 500) return reply;
      reply.discard();
      waitMs = requestedWaitMs(headers) ?? waitMs;
      failure = `answered ${status}`;
    } catch (error) {
      signal.throwIfAborted();
      failure = `cannot be reached (${causeOf(error)})`;
      // A name that does not exist or a closed port is most likely a slip, and should be told at once.
      if (!/ECONNRESET|other side closed|ETIMEDOUT|EAI_AGAIN/.test(failure)) attempt = ATTEMPTS;
    }
    if (waitMs > LONGEST_WAIT_MS)
      throw new UserError(`The server ${failure} and asks for a wait of ${Math.round(waitMs / 1000)} seconds.`);
    if (attempt >= ATTEMPTS) throw new UserError(`The server ${failure}.`);
    await sleep(waitMs, undefined, { signal });
  }
}

async function request(url: URL, signal: AbortSignal): Promise<Reply> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(new Error(`silent for ${SILENCE_MS / 1000} seconds`)), SILENCE_MS).unref();
  const abort = (): void => stop.abort(signal.reason);
  const discard = (): void => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
    stop.abort();
  };
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);

  const headers = new Headers({ "user-agent": "Whittle" });
  const login = unescape(`${url.username}:${url.password}`);
  if (url.username) headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
  const response = await fetch(url.origin + url.pathname + url.search, { headers, signal: stop.signal }).catch(
    (error: unknown) => {
      discard();
      throw error;
    },
  );

  async function* body(limitBytes = LIMITS.sourceBytes): AsyncGenerator<Uint8Array> {
    let size = 0;
    try {
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        size += chunk.length;
        if (Math.max(size, Number(response.headers.get("content-length"))) > limitBytes) {
          throw new UserError(`The download is larger than the limit of ${megabytes(limitBytes)}.`);
        }
        yield chunk;
        timer.refresh();
      }
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof UserError ? error : new UserError(`The download broke off (${causeOf(error)}).`);
    } finally {
      discard();
    }
  }
  return { response, body, discard };
}

/** Retry-After holds seconds or a date. WooCommerce's Store API has a header of its own. */
function requestedWaitMs(headers: Headers): number | undefined {
  const text = headers.get("retry-after") ?? headers.get("ratelimit-retry-after") ?? "";
  const waitMs = /^[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

function causeOf(error: unknown): string {
  const cause = (error as Error).cause ?? error;
  return messageOf(cause) || String((cause as NodeJS.ErrnoException).code);
}
