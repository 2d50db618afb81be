import type { Demand } from "../api/admin-schemas.ts";
import type { ModelTables } from "./migrations/models.ts";

/** Times are milliseconds since 1970. Days are "2027-01-31", in UTC. */
export interface ShopTables {
  conversations: {
    id: string;
    started_at: number;
    updated_at: number;
    /** The number of the last stored turn. Moving it on by one is what decides a race. */
    turn: number;
    opening: string;
    answers: number;
    /** The topic of the question that awaits an answer. */
    open_topic: string | null;
    /** How many questions had been answered at the first click, and at the first add to cart. */
    clicked_after: number | null;
    added_after: number | null;
    /** 1 for the merchant's own tries, which count for nothing. */
    trial: number;
  };
  turns: { conversation_id: string; turn: number; step: string };
  demand: { conversation_id: string; kind: Demand["kind"]; want: string; at: number };
  topic_counts: {
    day: string;
    topic: string;
    text: string;
    asked: number;
    answered: number;
    unsure: number;
    gain_bits: number;
  };
  /** One row. */
  settings: { revision: number; value: string };
  catalog_parts: { digest: string; part: number; bytes: Uint8Array; stored_at: number };
  schema_version: { version: number };
}

export type Tables = ShopTables & ModelTables;
