import { parentPort, workerData } from "node:worker_threads";
import type { CompiledQuery } from "kysely";
import { connect } from "./sqlite-connection.ts";

const database = connect(workerData);

parentPort!.on("message", ({ sql, parameters }: CompiledQuery) => {
  parentPort!.postMessage(database.prepare(sql).all(parameters));
});
