import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "../shop/refusal.ts";
import type { SettingsStore } from "../store/settings-store.ts";

export const MIN_TOKEN_LENGTH = 16;

function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

/** Makes the shop's token if it has none, or if told to replace it. Only a hash is kept, so this is the one sight of it. */
export async function issueToken(settings: SettingsStore, replace = false): Promise<string | undefined> {
  if (settings.current.adminTokenHash && !replace) return undefined;
  const token = randomBytes(24).toString("base64url");
  const hash = hashOf(token);
  await settings.update(({ adminTokenHash }) => ({ adminTokenHash: replace ? hash : (adminTokenHash ?? hash) }));
  return settings.current.adminTokenHash === hash ? token : undefined;
}

/** A token that the operator gave takes the place of the stored one. */
export function checkToken(request: IncomingMessage, settings: SettingsStore, given?: string): void {
  const expected = given === undefined ? settings.current.adminTokenHash : hashOf(given);
  const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
  if (expected && token && timingSafeEqual(Buffer.from(hashOf(token)), Buffer.from(expected))) return;
  throw new Refusal("unauthorized", 'This needs the console\'s token, as "Authorization: Bearer TOKEN".');
}
