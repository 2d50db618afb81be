import { setImmediate, setTimeout } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { messageOf } from "../../../catalog/errors.ts";
import type { Shelf } from "../../../catalog/facets/shelf.ts";
import { cachePath } from "../../paths.ts";
import { loadEmbedder, type Embedder } from "./embedder.ts";
import { MODEL_NAME } from "./model.ts";
import { lessonOf, SUBJECTS, type Lesson, type Subject } from "./syllabus.ts";
import { pack, packedCosine, VectorStore, type PackedVector } from "./vector-store.ts";

const TEXTS_PER_ROUND = 200;
/** Past these a shopper is better served by words alone than by waiting. */
const MAX_WAIT_MS = 2000;
const MAX_WAITING_QUERIES = 16;

export interface MeaningOptions {
  warn?(message: string): void;
  embedder?: () => Promise<Embedder>;
  vectorFile?: string;
}

export interface Neighbour {
  text: string;
  similarity: number;
  /** The numbers of the products that the text describes. */
  products: number[];
}

/** The texts of a subject that are nearest to a query, nearest first. */
export type Nearest = (subject: Subject, count: number) => Neighbour[];

const warned = new Set<string>();

/** What the embedded model knows of one catalog. It learns in the background and answers with what it has so far. */
export class Meaning {
  preparing = true;
  /** Resolves when preparing ends, whether or not the model could be had. */
  readonly ready: Promise<void>;
  private embedder?: Embedder;
  private store?: VectorStore;
  private isClosed = false;
  private waitingQueries = 0;
  private readonly vectors = new Map<string, PackedVector>();
  private readonly lessons = new Map<Subject, Lesson>();
  private readonly queries = new LRUCache<string, PackedVector>({ max: 2000 });

  constructor(
    private readonly shelf: Shelf,
    private readonly options: MeaningOptions = {},
  ) {
    this.ready = this.prepare()
      .catch((error: unknown) => this.giveUp(error))
      .finally(() => {
        this.preparing = false;
        this.store?.close();
      });
  }

  /** The cosine of two facet labels, or undefined if either has not been embedded. */
  similarity(a: string, b: string): number | undefined {
    const [first, second] = [this.vectors.get(a.toLowerCase()), this.vectors.get(b.toLowerCase())];
    return first && second && packedCosine(first, second);
  }

  /** Places a shopper's text among the catalog's. Undefined while the model is absent or too busy. */
  async locate(text: string): Promise<Nearest | undefined> {
    const query = this.vectors.get(text) ?? this.queries.get(text) ?? (await this.embedQuery(text));
    if (!query) return undefined;
    return (subject, count) => {
      const neighbours: Neighbour[] = [];
      for (const [other, products] of this.lessons.get(subject) ?? []) {
        const vector = this.vectors.get(other);
        if (vector) neighbours.push({ text: other, similarity: packedCosine(query, vector), products });
      }
      return neighbours.sort((a, b) => b.similarity - a.similarity).slice(0, count);
    };
  }

  /** Stops preparing. What has been learned still answers. */
  close(): void {
    this.isClosed = true;
  }

  private async embedQuery(text: string): Promise<PackedVector | undefined> {
    if (!this.embedder || this.waitingQueries >= MAX_WAITING_QUERIES) return undefined;
    this.waitingQueries++;
    const embedding = this.embedder
      .embed([text], { urgent: true })
      .then(([vector]) => void this.queries.set(text, pack(vector!)))
      .catch((error: unknown) => this.giveUp(error))
      .finally(() => this.waitingQueries--);
    await Promise.race([embedding, setTimeout(MAX_WAIT_MS, undefined, { ref: false })]);
    return this.queries.get(text);
  }

  private async prepare(): Promise<void> {
    const embedder = (this.embedder = await (this.options.embedder ?? loadEmbedder)());
    const path = this.options.vectorFile ?? cachePath("models", MODEL_NAME, "vectors-v1.db");
    this.store = this.tryStore(() => new VectorStore(path));
    for (const subject of SUBJECTS) {
      const lesson = lessonOf(subject, this.shelf);
      const texts = [...lesson.keys()];
      if (subject !== "products") this.lessons.set(subject, lesson);
      for (let start = 0; start < texts.length; start += TEXTS_PER_ROUND) {
        await setImmediate();
        if (this.isClosed) return;
        await this.learn(texts.slice(start, start + TEXTS_PER_ROUND), embedder);
      }
      this.lessons.set(subject, lesson);
    }
  }

  private async learn(texts: string[], embedder: Embedder): Promise<void> {
    for (const [text, vector] of this.tryStore(() => this.store?.find(texts)) ?? []) this.vectors.set(text, vector);
    const fresh = texts.filter((text) => !this.vectors.has(text));
    if (fresh.length === 0) return;
    const entries = (await embedder.embed(fresh)).map((vector, i): [string, PackedVector] => [fresh[i]!, pack(vector)]);
    for (const [text, vector] of entries) this.vectors.set(text, vector);
    this.tryStore(() => this.store?.add(entries));
  }

  /** The store only saves time, so a full or read-only disk does not stop the model. */
  private tryStore<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch (error) {
      this.warnOnce(`Vectors cannot be stored (${messageOf(error)}), so each start will embed the catalog again.`);
      return undefined;
    }
  }

  private giveUp(error: unknown): void {
    this.embedder = undefined;
    const cause = messageOf(error instanceof Error ? (error.cause ?? error) : error);
    this.warnOnce(`The embedded model is not available (${cause}), so the assistant matches words only.`);
  }

  /** Once in the life of the process, however often the catalog is reloaded. */
  private warnOnce(message: string): void {
    if (warned.has(message)) return;
    warned.add(message);
    (this.options.warn ?? console.warn)(message);
  }
}
