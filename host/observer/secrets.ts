import { namedSecretsIn } from './secrets/named.js';
import { shapedSecretsIn } from './secrets/shaped.js';
import type { Span } from './secrets/values.js';
import { vendorSecretsIn } from './secrets/vendors.js';

export const MASK = '••••';

function masked(text: string, spans: Span[]): string {
  let kept = '';
  let position = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start >= position) kept += text.slice(position, start) + MASK;
    position = Math.max(position, end);
  }
  return kept + text.slice(position);
}

/**
 * Masks keys, tokens and passwords. One that looks like an ordinary word, and is not assigned to a name, gets through.
 * secretlint keeps and searches the timings of every run, so pass all texts at once, and repeat it only in a worker.
 */
export async function maskSecrets(texts: string[]): Promise<string[]> {
  const known = await vendorSecretsIn(texts);
  return texts.map((text, index) =>
    masked(text, [...(known[index] ?? []), ...shapedSecretsIn(text), ...namedSecretsIn(text)]),
  );
}
