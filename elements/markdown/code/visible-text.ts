import { html, type TemplateResult } from 'lit';
import { invisibleRuns, standInFor, type InvisibleRun } from '../../../host/contract/invisible.js';

export { invisibleStyles } from '../styles/code.js';

/** At home in code, but not in a name. A lone surrogate stands for a byte that is not UTF-8. */
const ODD_IN_A_NAME = /[\t\n\p{Cs}]/gu;
const BYTE_OFFSET = 0xdc00;

function nameOf(character: string): string {
  const byte = (character.codePointAt(0) ?? 0) - BYTE_OFFSET;
  return byte >= 0x80 && byte <= 0xff ? `<0x${byte.toString(16).toUpperCase()}>` : standInFor(character);
}

function spell(characters: string): string {
  return Array.from(characters, nameOf).join('');
}

/** Shows characters that a reader would not see. Needs `invisibleStyles`. */
export function standIn(characters: string, shown = spell(characters)): TemplateResult {
  return html`<span class="invisible" data-length=${characters.length}>${shown}</span>`;
}

function replaceRuns<Shown>(
  text: string,
  runs: readonly InvisibleRun[],
  show: (characters: string) => Shown,
): (string | Shown)[] {
  const parts: (string | Shown)[] = [];
  let position = 0;
  for (const { index, characters } of runs) {
    parts.push(text.slice(position, index), show(characters));
    position = index + characters.length;
  }
  parts.push(text.slice(position));
  return parts;
}

function runsInName(name: string): InvisibleRun[] {
  const odd = Array.from(name.matchAll(ODD_IN_A_NAME), ({ 0: characters, index }) => ({ index, characters }));
  return [...invisibleRuns(name), ...odd].sort((a, b) => a.index - b.index);
}

/** A file's name with its control, invisible and direction characters made visible. Needs `invisibleStyles`. */
export function visibleText(name: string): TemplateResult {
  // Each folder's name is isolated, or two in Hebrew or Arabic would trade places.
  const isolated = (part: string): TemplateResult => html`<bdi>${replaceRuns(part, runsInName(part), standIn)}</bdi>`;
  if (/^[ -~]*$/.test(name)) return html`${name}`;
  return html`${name.split('/').map((part, index) => [index > 0 ? '/' : '', isolated(part)])}`;
}

/** The same as plain text, for a label or a tooltip. */
export function spelledOut(name: string): string {
  return replaceRuns(name, runsInName(name), spell).join('');
}

/** The same for code, which keeps its tabs and newlines. */
export function spelledOutCode(code: string): string {
  return replaceRuns(code, invisibleRuns(code), spell).join('');
}
