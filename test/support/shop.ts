import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";
import { ADMIN_TOKEN } from "./serve.ts";

const COLOURS = ["Red", "Blue", "Green", "Black"];
const MATERIALS = ["Wool", "Cotton", "Linen"];
const KINDS = ["Clothing > Shirts", "Clothing > Scarves", "Home > Blankets"];

/** A small shop in which every product has sizes S and M. Size M of product 0 is sold out. */
export function smallCatalog(count = 36, priceFactor = 1) {
  return Array.from({ length: count }, (_, number) => {
    const [colour, material] = [COLOURS[number % 4], MATERIALS[number % 3]];
    const category = KINDS[Math.floor(number / 12) % 3];
    const price = (10 + number) * priceFactor;
    return {
      id: `p${number}`,
      title: `${colour} ${material} ${["Shirt", "Scarf", "Blanket"][KINDS.indexOf(category)]}`,
      category,
      price,
      currency: "USD",
      attributes: { colour, material },
      variants: [
        { id: `p${number}-s`, options: { size: "S" } },
        { id: `p${number}-m`, options: { size: "M" }, price: price + 5, inStock: number !== 0 },
      ],
    };
  });
}

export const jsonLines = (products) => products.map((product) => `${JSON.stringify(product)}\n`).join("");

export const answerTo = (turn, option = turn.question.options[0]) => ({
  id: randomUUID(),
  type: "answer",
  questionId: turn.question.id,
  optionIds: [option.id],
});

export const say = (text) => ({ id: randomUUID(), type: "text", text });

export function clientOf(url) {
  async function call(method, path, body?, headers = {}) {
    const response = await fetch(url + path, {
      method,
      headers,
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }
  return {
    url,
    call,
    admin: (method, path, body?) => call(method, `/api/admin${path}`, body, { authorization: `Bearer ${ADMIN_TOKEN}` }),
    open: async (opening = {}) => (await call("POST", "/api/conversations", opening)).body,
    send: (turn, input) => call("POST", `/api/conversations/${turn.conversationId}/turns`, input),
    view: (turn) => call("GET", `/api/conversations/${turn.conversationId}`),
  };
}

export function connectSocket(url, options = {}): Promise<any> {
  const socket = io(url, { transports: ["websocket"], reconnection: false, forceNew: true, ...options });
  return new Promise((resolve, reject) => socket.once("connect", () => resolve(socket)).once("connect_error", reject));
}

/** Tries the assertions until they hold, for changes that announce themselves to no one. */
export async function eventually(check) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
