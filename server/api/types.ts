// All that browser code may import from the server. docs/api.md lists the routes that carry these types.
export type * from "../../catalog/formats/report.ts";
export type * from "../assistant/turn.ts";
export type * from "./admin-schemas.ts";
export type * from "./schemas.ts";
