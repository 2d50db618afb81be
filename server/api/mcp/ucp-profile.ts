const VERSION = "2026-04-08";
const SPECS = `https://ucp.dev/${VERSION}`;

export type Capability = "search" | "lookup";

/** The `ucp` member of a reply, in the Universal Commerce Protocol. */
export function ucpEnvelope(capability: Capability, status = "success"): object {
  return {
    version: VERSION,
    status,
    capabilities: { [`dev.ucp.shopping.catalog.${capability}`]: [{ version: VERSION }] },
  };
}

/** What agents read at /.well-known/ucp to find the catalog tools. */
export function ucpProfile(endpoint: string): object {
  const capability = (name: Capability): [string, object[]] => [
    `dev.ucp.shopping.catalog.${name}`,
    [
      {
        version: VERSION,
        spec: `${SPECS}/specification/catalog/${name}`,
        schema: `${SPECS}/schemas/shopping/catalog_${name}.json`,
      },
    ],
  ];
  const service = {
    version: VERSION,
    spec: `${SPECS}/specification/overview`,
    schema: `${SPECS}/services/shopping/mcp.openrpc.json`,
    transport: "mcp",
    endpoint,
  };
  return {
    ucp: {
      version: VERSION,
      services: { "dev.ucp.shopping": [service] },
      capabilities: Object.fromEntries([capability("search"), capability("lookup")]),
      payment_handlers: {},
    },
  };
}
