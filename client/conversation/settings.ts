import type { Problem, PublicSettings } from "../../server/api/types.ts";

export type Appearance = Omit<PublicSettings, "products">;

export async function fetchSettings(server: URL): Promise<PublicSettings> {
  const response = await fetch(new URL("api/settings", server));
  const body: unknown = await response.json();
  if (!response.ok) throw new Error((body as Problem).detail);
  return body as PublicSettings;
}
