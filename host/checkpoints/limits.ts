export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const LIMITS = {
  /** How long a tool call waits for a checkpoint. */
  waitMs: 10_000,
  /** How long a background job counts as the agent at work. One that runs longer is taken for a server. */
  jobMs: MINUTE_MS,
  /** How long after a session opens its folder is first read, so that the opening itself is not slowed. */
  warmAfterMs: 2000,
  turnsPerSession: 100,
  ageMs: 30 * DAY_MS,
  /** For all projects together. */
  bytes: 5 * 1024 ** 3,
  pruneEveryMs: HOUR_MS,
};

export type Limits = typeof LIMITS;
