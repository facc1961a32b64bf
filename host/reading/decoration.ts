type Pair = readonly [open: string, close?: string];

export const QUOTES: Pair[] = [['"'], ["'"], ['“', '”'], ['‘', '’'], ['「', '」'], ['『', '』']];
export const MARKS: Pair[] = [['**'], ['__'], ['*'], ['`'], ...QUOTES];

/** Takes off the pairs that enclose all of a text. */
export function unwrap(text: string, pairs = MARKS): string {
  const trimmed = text.trim();
  for (const [open, close = open] of pairs) {
    const inner = trimmed.slice(open.length, -close.length);
    const encloses = trimmed.startsWith(open) && trimmed.endsWith(close) && inner !== '' && !inner.includes(close);
    if (encloses) return unwrap(inner, pairs);
  }
  return trimmed;
}
