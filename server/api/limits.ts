export const LIMITS = {
  /** For each client address, over all doors and nodes together. */
  requestsPerMinute: 3000,
  requestBytes: 256 * 1024,
  uploadBytes: 1024 ** 3,
  socketsPerAddress: 200,
  socketsPerNode: 20_000,
} as const;
