import { Definitions, labelsIn, looseLabel, type Definition } from './definitions.js';
import { PAGE_BUDGET } from './limits.js';
import { renderPart } from './render-part.js';

const FENCE_OR_DEFINITION = /\n {0,3}(?:(`{3,}|~{3,})([^\n]*)|\[((?:[^[\]\\\n]|\\.){1,999})\]:)/g;
/** Brackets that no definition can change: a task's box, or the text of a link that has its address. */
const SETTLED = /\[[ xX]\] |\[[^[\]]*\]\([^\s()]*\)/g;
const MAX_LOOKUPS = 50;
/** On each side of a definition's label. */
const MAX_CONTEXT = 2000;

/** The line before it can keep a definition from being one, and the line after can hold its title. */
function definitionsAround(source: string, lineStart: number, earliest: number): Definition[] {
  const from = Math.max(earliest, lineStart - MAX_CONTEXT);
  const base = from + source.slice(from, lineStart - 1).lastIndexOf('\n') + 1;
  const lines = source.slice(lineStart, lineStart + MAX_CONTEXT).split('\n', 2);
  const text = source.slice(base, lineStart) + lines.join('\n');
  const result = renderPart({ text, base, isComplete: true, definitions: [], milliseconds: PAGE_BUDGET.milliseconds });
  return 'limit' in result ? [] : result.definitions.filter(({ start }) => start >= lineStart);
}

/**
 * The definitions that `text`, which stands at `start`, can use: the `known` ones, and those that probably follow.
 * Without them, the first screen would show its links as brackets until the whole document was parsed.
 */
export function withDefinitionsAhead(source: string, start: number, text: string, known: Definition[]): Definition[] {
  const wanted = labelsIn(text.replace(SETTLED, ''));
  if (wanted.size === 0 || !source.includes(']:', start)) return known;
  const definitions = new Definitions();
  definitions.add(known);
  let fence: string | undefined;
  let fenceEnd = start;
  let lookups = 0;
  for (const { 0: line, 1: marks, 2: info = '', 3: label, index } of `\n${source.slice(start)}`.matchAll(
    FENCE_OR_DEFINITION,
  )) {
    if (marks) {
      if (!fence) fence = marks.startsWith('`') && info.includes('`') ? undefined : marks;
      else if (marks.startsWith(fence) && info.trim() === '') fence = undefined;
      fenceEnd = start + index + line.length;
    } else if (!fence && label && wanted.has(looseLabel(label))) {
      definitions.add(definitionsAround(source, start + index, fenceEnd));
      if (++lookups === MAX_LOOKUPS) break;
    }
  }
  return definitions.usableIn(text);
}
