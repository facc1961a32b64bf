import { html, type TemplateResult } from 'lit';
import { invisibleRuns } from '../../../host/contract/invisible.js';
import { wholeCharacterCut, type Span } from '../../../host/contract/text.js';
import type { FileColours } from '../render/colour-file.js';
import { spelledOutCode, standIn } from './visible-text.js';

/** So much of a longer line is shown at first, around where it changed. */
export const LINE_WINDOW = 2000;

const CHANGED = 0x40;
const INVISIBLE = 0x80;
/** Invisible characters together with the text between them. */
const CROWDED = 0x20;
/** Shown ahead of the first change in a line that is too long to show whole. */
const LEAD_IN = 200;
/** A line with more coloured stretches has none, since each costs an element. */
const MAX_STRETCHES = 300;
/** For the same reason, a line's further invisible characters share one element. */
const MAX_STAND_INS = 20;

let graphemes: Intl.Segmenter | undefined;

/** The part of a line that is shown at first. */
export function firstWindow(text: string, changed: readonly Span[]): Span {
  if (text.length <= LINE_WINDOW) return { start: 0, end: text.length };
  const firstChange = changed[0]?.start ?? 0;
  const start = firstChange < LINE_WINDOW - LEAD_IN ? 0 : firstChange - LEAD_IN;
  return windowOf(text, start, start + LINE_WINDOW);
}

export function windowOf(text: string, start: number, end: number): Span {
  return {
    start: start > 0 ? wholeCharacterCut(text, start) : 0,
    end: wholeCharacterCut(text, Math.min(end, text.length)),
  };
}

/** Gives each emoji or accented letter one style, since it would fall apart between two elements. */
function keepCharactersWhole(text: string, styles: Uint8Array): void {
  if (!/[^\0-\u02ff\u4e00-\u9fff]/.test(text)) return;
  graphemes ??= new Intl.Segmenter();
  const segments = graphemes.segment(text);
  for (let position = 1; position < text.length; position++) {
    if (styles[position] === styles[position - 1]) continue;
    const { index, segment } = segments.containing(position) as Intl.SegmentData;
    const character = styles.subarray(index, index + segment.length);
    const isChanged = character.some((style) => (style & CHANGED) !== 0);
    character.fill((character[0] ?? 0) | (isChanged ? CHANGED : 0));
    position = index + segment.length - 1;
  }
}

export interface CodeLine {
  /** Without its ending. */
  text: string;
  index: number;
  window: Span;
  changed: readonly Span[];
  colours: FileColours | undefined;
}

/** For each character in the window: its colour's number from 1, and whether it is changed or invisible. */
function stylesOf(shown: string, { index, window, changed, colours }: CodeLine): Uint8Array {
  const styles = new Uint8Array(shown.length);
  const part = (start = 0, end = 0): Uint8Array =>
    styles.subarray(Math.max(0, start - window.start), Math.max(0, end - window.start));
  const stretches = colours?.stretches.subarray(colours.lineStarts[index], colours.lineStarts[index + 1]) ?? [];
  if (stretches.length <= MAX_STRETCHES * 3)
    for (let at = 0; at < stretches.length; at += 3)
      part(stretches[at], stretches[at + 1]).fill((stretches[at + 2] ?? 0) + 1);
  const flag = (characters: Uint8Array, bit: number): void => characters.set(characters.map((style) => style | bit));
  for (const { start, end } of changed) flag(part(start, end), CHANGED);
  keepCharactersWhole(shown, styles);
  const runs = invisibleRuns(shown).map((run) => ({ start: run.index, end: run.index + run.characters.length }));
  for (const { start, end } of runs.slice(0, MAX_STAND_INS)) flag(styles.subarray(start, end), INVISIBLE);
  const rest = runs[MAX_STAND_INS];
  if (rest) styles.fill(INVISIBLE | CROWDED, rest.start, runs.at(-1)?.end);
  return styles;
}

function* runsOf(styles: Uint8Array, mask: number, { start, end }: Span): Generator<Span & { style: number }> {
  for (let first = start; first < end;) {
    const style = (styles[first] ?? 0) & mask;
    let next = first + 1;
    while (next < end && ((styles[next] ?? 0) & mask) === style) next++;
    yield { start: first, end: next, style };
    first = next;
  }
}

/** One line of code: coloured, with its changed words marked and its invisible characters shown. */
export function renderCode(line: CodeLine): unknown[] {
  const shown = line.text.slice(line.window.start, line.window.end);
  const styles = stylesOf(shown, line);
  const coloured = (span: Span): (string | TemplateResult)[] =>
    Array.from(runsOf(styles, ~CHANGED, span), ({ start, end, style }) => {
      const text = shown.slice(start, end);
      if (style & INVISIBLE) return standIn(text, style & CROWDED ? spelledOutCode(text) : undefined);
      return style === 0 ? text : html`<span class="code-${line.colours?.kinds[style - 1]}">${text}</span>`;
    });
  return Array.from(runsOf(styles, CHANGED, { start: 0, end: shown.length }), (run) =>
    run.style === 0 ? coloured(run) : html`<mark>${coloured(run)}</mark>`,
  );
}
