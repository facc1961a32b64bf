// What tells a secret from the other things that stand where one could.

/** Where a secret starts and ends. */
export type Span = readonly [start: number, end: number];

const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Random letters and digits change their kind about every second character. Names do so with each word. */
const SHORTEST_WORDS = 3;

const FORMAT = String.raw`(?:base|sha|md|utf|aes|rsa|[hrep]s|oauth|argon|pbkdf|ed|x|u?int|float|uuid|ipv|tls|http|v)[-_]?\d{1,5}(?:id|[id]|url|_t)?|[23]fa|k8s`;
const TECHNICAL = new RegExp(
  String.raw`^\d[\d.,]*(?:\+?-[a-z][a-z-]+|[kmg]?b|bits?|bytes?|m?s|min|[hdkmx%])$|^(?:[a-z]+[-_/])*(?:${FORMAT})(?:[-_/.][a-z\d]{1,12})*$|^\d{4}-\d\d-\d\d`,
  'i',
);
const PLACE =
  /^(?:~|\.{1,2}|[a-z]:)?[/\\][\w.@-]+(?:[/\\][\w.@-]*)*$|^[a-z]+:\/\/|^[\w./@-]+\.[a-z]{1,5}(?::\d+){0,2}$/i;
const CODE =
  /^\$[{(]|^\$(?:[A-Z_][A-Z\d_]*|[a-z_]+)$|^[<{[(]|^%\w+%$|^[A-Za-z_]\w*(?:\??\.[A-Za-z_]\w*)+(?:$|[[(])|^[A-Za-z_]+[[(]/;
const PLACEHOLDER =
  /^(?:[*•x._…-]+|your[-_ ].*|(?:redact|mask|requir|expir|hash|encrypt|unchang)ed|true|false|null|nil|none|undefined|unset|empty|missing|hidden|optional|invalid|str(?:ing)?|number|await|new)$/i;

export const isConstantName = (value: string): boolean => /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value);

/** Whether a value was drawn at random, where a name is made of words. */
export function looksRandom(value: string): boolean {
  const pieces = value.match(PIECES) ?? [];
  const isHex = /^[\da-f-]{16,}$/i.test(value) && /[a-f]/i.test(value);
  return isHex || (pieces.length >= 4 && pieces.join('').length / pieces.length < SHORTEST_WORDS);
}

/** Whether a value only says where a secret is, or that there is none. */
export function standsForSecret(value: string): boolean {
  if (PLACEHOLDER.test(value)) return true;
  const isLongAndRandom = value.split(/[./\\]/).some((part) => part.length >= 16 && looksRandom(part));
  return !isLongAndRandom && (CODE.test(value) || PLACE.test(value));
}

/** Whether a value is a size, a date or the name of a format, such as `64-bit` or `base64-encoded`. */
export const isTechnical = (value: string): boolean => TECHNICAL.test(value);
