export interface FenceLine {
  marks: string;
  /** The first word after the marks, in lower case. */
  language: string;
}

const FENCE_LINE = /^[ \t]*(`{3,}(?![^`]*`)|~{3,})[ \t]*([\w+-]*)/;
const MARKDOWN = /^(?:markdown|md|gfm|commonmark)$/;
const PLAIN = /^(?:|text|txt|plain|plaintext|yaml)$/;

export function fenceLineOf(line: string): FenceLine | undefined {
  const [, marks, language = ''] = FENCE_LINE.exec(line) ?? [];
  return marks === undefined ? undefined : { marks, language: language.toLowerCase() };
}

export function closes(line: string, { marks }: FenceLine): boolean {
  const trimmed = line.trim();
  return trimmed.startsWith(marks) && fenceLineOf(trimmed)?.marks === trimmed;
}

/** Whether a code block in this language may hold ordinary words. */
export function holdsProse(language: string): boolean {
  return MARKDOWN.test(language) || PLAIN.test(language);
}

/** Whether what a fence holds is the answer, and not a sample in it. `outside` is the rest of the reply. */
export type IsAnswer = (inside: string, outside: string) => boolean;

/**
 * Takes off a fence around an answer. Models put fences of the same length inside it, so it ends at the last one,
 * where a Markdown parser would end it at the first. Without `isAnswer`, it must enclose the whole reply.
 */
export function withoutWrappingFence(reply: string, isAnswer?: IsAnswer): string {
  const lines = reply.split('\n');
  const first = lines.findIndex((line) => fenceLineOf(line) !== undefined);
  const fence = fenceLineOf(lines[first] ?? '');
  if (!fence) return reply;
  const later = lines.flatMap((line, index) => (index > first && line.trim().startsWith(fence.marks) ? [index] : []));
  // The fences inside come in pairs, so with none left over the wrapping one was never closed.
  const last = later.length % 2 === 1 ? (later.at(-1) ?? lines.length) : lines.length;
  const before = lines.slice(0, first);
  const inside = lines.slice(first + 1, last);
  const after = lines.slice(last + 1);
  const outside = [...before, ...after].join('\n').trim();

  const endsEarly = later.length > 1 && closes(lines[later[0] ?? 0] ?? '', fence);
  const isWhole = outside === '' && (MARKDOWN.test(fence.language) || (PLAIN.test(fence.language) && !endsEarly));
  if (!isWhole && !isAnswer?.(inside.join('\n'), outside)) return reply;
  return [...before, ...inside, ...after].join('\n').trim();
}
