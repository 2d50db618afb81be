import type { CatalogIndex } from "../../catalog/facets/catalog-index.ts";
import type { ImportReport } from "../../catalog/formats/report.ts";
import type { Survey } from "../assistant/survey.ts";

/** Everything that is worked out from one reading of a catalog, as plain data. */
export interface Stock {
  index: CatalogIndex;
  report: ImportReport;
  survey: Survey;
  examples: string[];
  /** Variant ids, sorted, and the number of each one's product. */
  variants: { ids: string[]; products: Uint32Array };
  readAt: number;
}

export interface StockOrder {
  /** A path or a URL. */
  source: string;
  columns?: Record<string, string>;
  /** Where the last stock from such a source is kept, to spare reading it again. */
  snapshotPath?: string;
  /** How old a URL's snapshot may be. A file's is known by the file's content. */
  maxAgeMs?: number;
  snapshotOnly?: boolean;
  progress?: boolean;
}

/** What a file was when it was read. */
export interface FileFacts {
  digest: string;
  stamp: string;
  endsInNewline: boolean;
}

export interface Delivery {
  stock: Stock;
  file?: FileFacts;
}
