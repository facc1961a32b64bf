import { fromMarkdown } from 'mdast-util-from-markdown';

const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});/y;
/** These stand for `&`, so what they become can look like an entity that was left as it is. */
const MAYBE_AMPERSAND = /^&(?:amp;|AMP;|#)/;
/** A few named entities stand for two characters, of which the second is one of these. */
const SECOND_CHARACTER = /[\p{M}\u200aj]/u;

const lengths = new Map<string, number>();

function parsedLength(entity: string): number {
  const known = entity.startsWith('&#') ? 1 : lengths.get(entity);
  if (known !== undefined) return known;
  const [paragraph] = fromMarkdown(entity).children;
  const [text] = paragraph?.type === 'paragraph' ? paragraph.children : [];
  const length = text?.type === 'text' ? text.value.length : 1;
  lengths.set(entity, length);
  return length;
}

/** The entity at `position` in the source, if there is one: its width there, and its length at `index` in the value. */
export function entityAt(
  source: string,
  position: number,
  value: string,
  index: number,
): { width: number; length: number } | undefined {
  ENTITY.lastIndex = position;
  const entity = ENTITY.exec(source)?.[0];
  if (entity === undefined || (value.startsWith(entity, index) && !MAYBE_AMPERSAND.test(entity))) return undefined;
  if ((value.codePointAt(index) ?? 0) > 0xffff) return { width: entity.length, length: 2 };
  return { width: entity.length, length: SECOND_CHARACTER.test(value.charAt(index + 1)) ? parsedLength(entity) : 1 };
}
