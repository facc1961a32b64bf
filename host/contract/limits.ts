export const DEFAULT_MAX_PLAN_BYTES = 2_000_000;

/** The largest request body of a route that carries a person's feedback. */
export const MAX_FEEDBACK_BYTES = 16_000_000;

/** The largest request body of any other route. */
export const DEFAULT_MAX_BODY_BYTES = 64_000;

/** An agent runtime may cut the middle out of a tool result longer than this. */
export const ANSWER_BUDGET = 8192;

/** A longer passage is quoted by its two ends; its line numbers cover the rest. */
export const MAX_QUOTE_LENGTH = 2000;

export const PLAN_EXTENSIONS: readonly string[] = ['.md', '.markdown', '.mdown', '.mkd', '.mdx', '.txt'];
