import { shownText } from '../../contract/markdown/shown-text.js';
import { joinWrapped, type Line } from '../../reading/line.js';

const SUMMARY_LENGTH = 160;

/** The first words of these lines as they are shown, on one line. */
export function summaryOf(lines: Line[]): string {
  const prose = lines.filter(({ kind, isHeader }) => kind !== 'code' && kind !== 'rule' && !isHeader);
  const opening = (prose.length > 0 ? prose : lines)
    .slice(0, SUMMARY_LENGTH)
    .map(({ text }) => text)
    .reduce(joinWrapped, '');
  const shown = shownText(opening.slice(0, SUMMARY_LENGTH * 20)).replace(/\s+/g, ' ');
  const characters = Array.from(shown.trim());
  return characters.length > SUMMARY_LENGTH
    ? `${characters.slice(0, SUMMARY_LENGTH - 1).join('')}…`
    : characters.join('');
}
