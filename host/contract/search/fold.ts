/* How text is compared. The archive's index stores the result, so a change here raises its `FORMAT`. */

/** Chinese and Japanese, which have no spaces between words. */
export const UNSPACED = String.raw`\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\ud840-\ud8bf`;

const ALIKE: Record<string, string> = {
  '。': '.',
  '、': ',',
  '“': '"',
  '”': '"',
  '「': '"',
  '」': '"',
  '『': '"',
  '』': '"',
  '‘': "'",
  '’': "'",
  '【': '[',
  '】': ']',
  '‐': '-',
  '‑': '-',
  '–': '-',
  '—': '-',
  ς: 'σ',
};

const UNSEEN = /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const FOLDABLE = /[\u00a0-\u33ff\uf900-\uffff]/g;
const TIGHT = String.raw`[${UNSPACED},;:!?()[\]"《》]`;
/** One writer puts a space here and another does not, as in "Redis 缓存" or after a comma. */
export const IDLE_SPACE = new RegExp(String.raw` (?:(?=${TIGHT})|(?<=${TIGHT} |[${UNSPACED}]\. ))`, 'g');

const folded = new Map(Object.entries(ALIKE));

function foldedCharacter(character: string): string {
  const narrow = character.normalize('NFKC');
  const unaccented = narrow.normalize('NFD').replace(/(?<=[a-z])[\u0300-\u036f]+/i, '');
  const result = [unaccented, narrow].find((form) => form.length === 1) ?? character;
  return ALIKE[result] ?? result.toLowerCase();
}

function foldCharacter(character: string): string {
  const result = folded.get(character) ?? foldedCharacter(character);
  folded.set(character, result);
  return result;
}

/** One paragraph as a page shows it: on one line, with single spaces. */
export function tidy(text: string): string {
  return text
    .normalize()
    .replace(UNSEEN, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** Case, width, accents and the language of a punctuation mark make no difference. Each character keeps its place. */
export function foldCharacters(text: string): string {
  return text.replace(FOLDABLE, foldCharacter).toLowerCase();
}

/** The form in which tidy text is compared. */
export function fold(text: string): string {
  return foldCharacters(text).replace(IDLE_SPACE, '');
}
