import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ShopperEvent, Suggestion } from "../../server/api/types.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";
import type { Texts } from "./texts/en.ts";

export interface Host {
  /** Whether product links open a new tab, as they should anywhere but on the shop's own pages. */
  newTab?: boolean;
  /** The page adds to its cart by script, so every product gets the button, with or without a cart link. */
  ownsCart?: boolean;
  /** Returns false to stop the link from being followed. */
  onProduct?: (type: ShopperEvent["type"], product: Suggestion) => boolean;
}

export interface Conversation extends Host {
  session: Session;
  state: State;
  texts: Texts;
  language: string;
  /** What the catalog's relative links start from. */
  shopUrl?: string;
}

export const ConversationContext = createContext<Conversation | undefined>(undefined);

export const useConversation = (): Conversation => useContext(ConversationContext)!;
