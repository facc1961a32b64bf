import type { FeedbackComment } from '../../../host/contract/feedback/comments.js';
import { mentionsIn } from './mentions.js';
import { partsOf, type Part } from './parts.js';

/** A shorter quote turns up in sentences that are not about it. */
const MIN_QUOTE_LENGTH = 12;

/** A comment, as an answer may name it. */
interface Target {
  id: string;
  path: string | undefined;
  /** Empty if it is too short to tell. */
  quote: string;
  /** Undefined for a whole file. */
  lines: [number, number] | undefined;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

function targetOf({ id, anchor }: FeedbackComment): Target {
  const quote = squeezed(anchor.quote);
  const lines = anchor.whole ? undefined : anchor.lines;
  return { id, path: anchor.document?.path, quote: quote.length >= MIN_QUOTE_LENGTH ? quote : '', lines };
}

/** The comments that a part may be about. Empty if it points at none. */
function candidatesFor(part: Part, targets: readonly Target[], paths: readonly string[]): Target[] {
  const words = squeezed(part.words);
  const own = mentionsIn(words, paths);
  const files = own.paths.size > 0 || own.namesOtherFile ? own : mentionsIn(part.context, paths);
  if (files.paths.size === 0 && files.namesOtherFile && paths.length > 0) return [];
  const inFiles = targets.filter(({ path = '' }) => files.paths.size === 0 || files.paths.has(path));
  if (own.paths.size > 1) return inFiles;

  const quoted = inFiles.filter(({ quote }) => quote !== '' && words.includes(quote));
  const onLines = inFiles.filter(
    ({ lines }) => lines && own.lines.some(([first, last]) => first <= lines[1] && last >= lines[0]),
  );
  const agreed = onLines.filter((target) => quoted.includes(target));
  if (agreed.length > 0 && own.lines.length === 1) return agreed;
  // Lines that match no comment may be another place in the file, so then the file's name says nothing.
  const isFileAlone = own.paths.size === 1 && !own.namesOtherFile && own.lines.length + quoted.length === 0;
  return isFileAlone ? inFiles : [...new Set([...quoted, ...onLines])];
}

/** A numbered list goes by order if it has one item for each comment, one of them proves it and none denies it. */
function byOrder(candidates: ReadonlyMap<Part, Target[]>, targets: readonly Target[]): Map<string, string> | undefined {
  const items = [...candidates].filter(([{ number }]) => number !== undefined);
  if (items.length !== targets.length) return undefined;
  const matched = new Map<string, string>();
  // Without proof it may as well be a list of steps.
  let isProved = false;
  for (const [index, [{ number, markdown }, named]] of items.entries()) {
    const target = targets[index];
    if (!target || number !== index + 1 || (named.length > 0 && !named.includes(target))) return undefined;
    isProved ||= named.length === 1;
    matched.set(target.id, markdown);
  }
  return isProved ? matched : undefined;
}

/**
 * By comment id, the part of the agent's answer that is about that comment and no other. A part is matched by the path,
 * lines or quote that it names, or by its place in a numbered list if `mayGoByOrder`. What is unclear is left out.
 */
export function matchAnswers(
  answer: string,
  comments: readonly FeedbackComment[],
  mayGoByOrder: boolean,
): Map<string, string> {
  const paths = [...new Set(comments.flatMap(({ anchor }) => anchor.document?.path ?? []))];
  const targets = comments.map(targetOf);
  const candidates = new Map(partsOf(answer).map((part) => [part, candidatesFor(part, targets, paths)]));
  const ordered = mayGoByOrder ? byOrder(candidates, targets) : undefined;
  if (ordered) return ordered;
  const matched = new Map<string, Part[]>();
  for (const [part, [only, ...others]] of candidates) {
    if (!only || others.length > 0) continue;
    const earlier = matched.get(only.id) ?? [];
    if (!earlier.some(({ words }) => words.includes(part.words))) matched.set(only.id, [...earlier, part]);
  }
  return new Map([...matched].map(([id, found]) => [id, found.map(({ markdown }) => markdown).join('\n\n')]));
}
