import type { IncomingMessage } from "node:http";
import { isIPv6 } from "node:net";
import proxyAddress from "proxy-addr";
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRes,
} from "rate-limiter-flexible";
import { messageOf, UserError } from "../../catalog/errors.ts";
import { Refusal } from "../shop/refusal.ts";
import type { Shop } from "../shop/shop.ts";
import { LIMITS } from "./limits.ts";

export interface GateOptions {
  /** Requests a minute for each address. False lifts the limit on sockets for each address too. */
  rateLimit?: number | false;
  /** How many proxies stand in front, or their addresses. Only they are believed about who the client is. */
  trustProxy?: string;
  /** In addition to the origins in the settings. */
  allowOrigin?: string[];
}

/** Who is calling, from which site, and how often. Every door asks the same gate. */
export class Gate {
  readonly trusts: (address: string, hop: number) => boolean;
  readonly #limiter?: RateLimiterAbstract;
  #hasWarnedOfProxy = false;

  constructor(
    private readonly shop: Shop,
    private readonly options: GateOptions,
  ) {
    this.trusts = trustIn(options.trustProxy);
    const { rateLimit = LIMITS.requestsPerMinute } = options;
    if (rateLimit === false) return;
    const rate = { points: rateLimit, duration: 60 };
    const local = new RateLimiterMemory(rate);
    this.#limiter = !shop.store.pool
      ? local
      : new RateLimiterPostgres({
          ...rate,
          storeClient: shop.store.pool,
          storeType: "pool",
          tableName: "rate_limits",
          tableCreated: true,
          inMemoryBlockOnConsumed: rateLimit + 1,
          insuranceLimiter: local,
        });
  }

  get socketsPerAddress(): number {
    return this.#limiter ? LIMITS.socketsPerAddress : Infinity;
  }

  get allowedOrigins(): string[] {
    return [...this.shop.settings.current.shop.allowedOrigins, ...(this.options.allowOrigin ?? [])];
  }

  clientOf(request: IncomingMessage): string {
    if (!this.#hasWarnedOfProxy && !this.options.trustProxy && request.headers["x-forwarded-for"]) {
      this.#hasWarnedOfProxy = true;
      this.shop.log.warn({}, "A request came through a proxy. Without --trust-proxy, all its clients share one limit");
    }
    return networkOf(proxyAddress(request, this.trusts) ?? "");
  }

  async admit(client: string): Promise<void> {
    try {
      await this.#limiter?.consume(client);
    } catch (outcome) {
      if (!(outcome instanceof RateLimiterRes)) throw outcome;
      const seconds = Math.max(1, Math.ceil(outcome.msBeforeNext / 1000));
      const limit = `The limit is ${this.#limiter!.points} requests a minute.`;
      throw new Refusal("rate-limited", `${limit} Try again in ${seconds} seconds.`, seconds);
    }
  }

  /** Programs send no origin, and are not what this keeps out: other people's web pages are. */
  checkOrigin({ headers, socket }: IncomingMessage): void {
    const { origin } = headers;
    if (origin === undefined || headers["sec-fetch-site"] === "same-origin") return;
    const host = (this.trusts(socket.remoteAddress ?? "", 0) && headers["x-forwarded-host"]) || headers.host;
    if (origin === `http://${host}` || origin === `https://${host}`) return;
    if (this.allowedOrigins.includes(origin)) return;
    throw new Refusal("origin-not-allowed", "This site may not use the assistant. Allow its origin in the console.");
  }
}

function trustIn(proxies = "0"): (address: string, hop: number) => boolean {
  if (/^\d+$/.test(proxies)) return (_, hop) => hop < Number(proxies);
  try {
    return proxyAddress.compile(proxies.split(",").map((proxy) => proxy.trim()));
  } catch (error) {
    throw new UserError(`--trust-proxy takes a number of proxies, or their addresses: ${messageOf(error)}.`);
  }
}

/** One IPv6 customer has a whole /64 to pick addresses from. Some proxies add the port to an address. */
export function networkOf(address: string): string {
  const ipv4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)(?::\d+)?$/i.exec(address)?.[1];
  if (ipv4) return ipv4;
  const bare = address.replace(/^\[|\].*$|%.*$/g, "");
  if (!isIPv6(bare)) return "unknown";
  const [head = [], tail = []] = bare.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => parseInt(group, 16).toString(16))
    .join(":");
}
