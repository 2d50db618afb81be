import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pg from "pg";
import { describeNeeding, findProgram } from "./needs.ts";

const DEBIAN = "/usr/lib/postgresql";
const initdb =
  findProgram("initdb") ??
  (existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((name) => join(DEBIAN, name, "bin/initdb")).find(existsSync);

export const describeWithPostgres = describeNeeding("PostgreSQL's initdb", initdb);

/** Gives the suite a cluster of its own, which listens only on a socket in its temporary folder. */
export function usePostgres() {
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  let folder, server;
  let databases = 0;
  const url = (name) => `postgres://whittle@localhost/${name}?host=${encodeURIComponent(folder)}`;

  async function start() {
    const flags = ["-D", "data", "-k", folder, "-c", "listen_addresses=", "-c", "fsync=off"];
    server = spawn(join(dirname(initdb), "postgres"), flags, { ...user, cwd: folder });
    await new Promise((resolve, reject) => {
      server.stderr.on("data", (text) => String(text).includes("ready to accept connections") && resolve(null));
      server.on("exit", () => reject(new Error("PostgreSQL did not start.")));
    });
  }

  async function stop() {
    if (server.kill("SIGINT")) await once(server, "exit");
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "whittle-pg-"));
    if (user) chownSync(folder, user.uid, user.gid);
    const flags = ["-D", "data", "-U", "whittle", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
    execFileSync(initdb, flags, { ...user, cwd: folder });
    await start();
  });

  afterAll(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });

  /** The URL of a new, empty database. */
  async function newDatabase() {
    const name = `shop${++databases}`;
    const client = new pg.Client(url("postgres"));
    await client.connect();
    await client.query(`create database ${name}`);
    await client.end();
    return url(name);
  }

  return { newDatabase, start, stop };
}
