/** A text with more characters or more lines than these gets a summary in place of its lines. */
export const MAX_TEXT_LENGTH = 10 * 1024 * 1024;
export const MAX_LINES = 200_000;
/** Where more characters than these differ in a line, they are marked as one stretch. */
export const MAX_WORD_COMPARISON = 1000;
export const CONTEXT_LINES = 3;
