import { Command } from "commander";
import { WARNINGS } from "../server/shop/log.ts";
import { IN_MEMORY } from "../server/store/location.ts";
import { openShop, type ShopFlags, withShopFlags } from "./shop-options.ts";

export const command: Command = withShopFlags(new Command("mcp"), IN_MEMORY)
  .description("serve the catalog and the assistant to an agent, by MCP over standard input and output")
  .action(async (flags: ShopFlags) => {
    const [shop, { createMcpServer }, { problemReporter }, { StdioServerTransport }] = await Promise.all([
      openShop(flags, WARNINGS),
      import("../server/api/mcp/server.ts"),
      import("../server/api/problems.ts"),
      import("@modelcontextprotocol/sdk/server/stdio.js"),
    ]);
    // Calls that came in just before the end of input are still answered.
    process.stdin.once("end", () => setImmediate(() => void shop.close()));
    await createMcpServer(shop, problemReporter(WARNINGS)).connect(new StdioServerTransport());
  });
