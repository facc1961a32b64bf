import { joinWrapped, type Line } from '../../reading/line.js';
import * as phrases from './phrases.js';

const NAMES_CANDIDATES = /memor|remember|candidate|记忆|记住/i;
const NAMES_VERDICT =
  /^(?:keep|save|store|include|remember|worth|recommend|status|decision|verdict|action)|是否|建议|状态|处理/i;
const SAYS_NO =
  /^(?:no\b|n$|skip|drop|omit|exclude|discard|reject|left out|leave out|don['’]t|do not|[❌🚫✗✘×]|否|不|排除|跳过|舍弃)/iu;
const NAMES_EXCLUSION =
  /\bwhy (?:not|left|omit|exclu|skip|drop)|exclusion|omission|排除|(?:[未不]|省略).{0,6}(?:原因|理由)/i;
const NAMES_VALUE = /^(?:value|setting|值|取值)$/i;
const MAX_VERDICT_LENGTH = 30;

function namesCandidates(title: string): boolean {
  return (
    phrases.CANDIDATE_FIELD.test(title) ||
    (NAMES_CANDIDATES.test(title) && !phrases.asks(title) && !/type|类[型别]/i.test(title))
  );
}

function textsOf({ cells = [] }: Line): string[] {
  return cells.map((cell) =>
    cell.map(({ text, marker }) => (marker === 'cross' ? `❌${text}` : text)).reduce(joinWrapped, ''),
  );
}

/** The column that is named for the candidates, or else the one with the most words that does not argue for them. */
function candidateColumn(header: string[], rows: string[][]): number {
  const columns = header.map((title, index) => ({
    index,
    rank: Number(!phrases.ARGUMENT_FIELD.test(title)) * (1 + Number(namesCandidates(title))),
    length: rows.reduce((sum, row) => sum + (row[index]?.length ?? 0), 0),
  }));
  return columns.sort((one, other) => other.rank - one.rank || other.length - one.length)[0]?.index ?? 0;
}

function candidatesOf([header = [], ...rows]: string[][]): string[] {
  if (header.some((title) => phrases.isLeftOut(title) || NAMES_EXCLUSION.test(title))) return [];
  const column = candidateColumn(header, rows);
  const value = header.findLastIndex((title) => NAMES_VALUE.test(title));
  const isRefusal = (cell: string, index: number): boolean =>
    index !== column &&
    NAMES_VERDICT.test(header[index] ?? '') &&
    cell.length <= MAX_VERDICT_LENGTH &&
    SAYS_NO.test(cell);
  return rows
    .filter((row) => !row.some(isRefusal))
    .map((row) => (value > 0 ? `${row[value - 1] ?? ''}: ${row[value] ?? ''}` : (row[column] ?? '')))
    .filter((text) => !phrases.saysNothing(text) && !phrases.isLeftOut(text));
}

/** One candidate for each row of the tables among these lines. */
export function tableCandidates(lines: Line[]): string[] {
  const tables: string[][][] = [];
  for (const line of lines) {
    if (line.isHeader) tables.push([]);
    if (line.kind === 'row') tables.at(-1)?.push(textsOf(line));
  }
  return tables.flatMap(candidatesOf);
}
