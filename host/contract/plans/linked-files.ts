/** First and last line, from 1. */
export type LineRange = [number, number];

export const MAX_LINKED_TEXT_BYTES = 2_000_000;
export const MAX_PICTURE_BYTES = 8_000_000;

/** A workspace file that a document links to. `path` is its real path. */
export type LinkedFile = { path: string } & (
  | { kind: 'text'; text: string; lines?: LineRange | undefined }
  /** `data` is Base64. */
  | { kind: 'picture'; mediaType: string; data: string }
);
