import type { z } from "zod";
import type { Shop } from "../../shop/shop.ts";

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  readOnly: boolean;
  input: z.ZodType<Args>;
  output?: z.ZodType;
  run(shop: Shop, args: Args): object | Promise<object>;
}

export function tool<Args>(definition: Tool<Args>): Tool {
  return definition as Tool;
}
