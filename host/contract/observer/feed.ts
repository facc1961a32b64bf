/**
 * What an embedding client tells a standalone host. A new `turn` ends the one before.
 * `end` follows the final answer, and gets a turn that changed files its last check.
 * Sessions with the same `project` share their topics. A session keeps the project of its first event.
 */
export type FeedEvent = { sessionId: string; project?: string | undefined } & (
  | { type: 'message' | 'reply'; turn: number; text: string }
  | { type: 'request'; turn: number; step: number; messages: object[]; tools?: object[] | undefined }
  | { type: 'end'; turn: number; changedFiles: boolean }
  | { type: 'close' }
);
