import { STATUS_CODES } from "node:http";
import { messageOf } from "../../catalog/errors.ts";
import { errorFields, type Log } from "../shop/log.ts";
import { Refusal } from "../shop/refusal.ts";
import { outageOf } from "../store/outage.ts";
import { LIMITS } from "./limits.ts";
import { type Problem, PROBLEM_STATUS } from "./schemas.ts";

const OUTAGE_LOG_INTERVAL_MS = 10_000;

/** Makes the function that tells a caller what went wrong, and the log too where the fault is the server's. */
export function problemReporter(log: Log): (error: unknown) => Problem {
  let outageLoggedAt = -Infinity;

  function refusalOf(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    // Express and its body parser mark the errors that a request caused.
    const { status = 500 } = error as { status?: number };
    if (status === 413) return new Refusal("too-large", `A request holds ${LIMITS.requestBytes / 1024} kB at most.`);
    if (status < 500)
      return new Refusal("bad-request", `The request cannot be read: ${messageOf(error).slice(0, 200)}`);

    const outage = outageOf(error);
    if (!outage) {
      log.error(errorFields(error), "A request failed");
      return new Refusal("internal", "Something went wrong in the server. Its log has the cause.");
    }
    if (Date.now() - outageLoggedAt > OUTAGE_LOG_INTERVAL_MS) {
      outageLoggedAt = Date.now();
      log.error({ cause: messageOf(error) }, outage);
    }
    return new Refusal("unavailable", `${outage} It is safe to send the same request again.`, 1);
  }

  return (error) => {
    const { code, message, retryAfterSeconds } = refusalOf(error);
    const status = PROBLEM_STATUS[code];
    return { title: STATUS_CODES[status]!, status, code, detail: message, retryAfterSeconds };
  };
}
