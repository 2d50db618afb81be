import { isModelDownloaded } from "../../server/models/embedding/model.ts";
import { describeNeeding } from "./needs.ts";

/** CI downloads the model at first use. */
export const describeWithEmbeddedModel = describeNeeding(
  "the embedded model, which `npm start` downloads",
  isModelDownloaded() || process.env.CI,
);
