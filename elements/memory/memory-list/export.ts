import type { Memory } from '../../../host/contract/memory/index.js';
import { codeSpan, listItem, literal } from '../../../host/contract/quote.js';
import type { ListStrings } from './strings.js';

/** A code span that is one whatever surrounds it, once that is escaped. */
const PLAIN_CODE = /((?<=^| )`[^`\p{Cc}\p{Zl}\p{Zp}]+`(?!`))/u;

function withoutHtml(line: string): string {
  const isCode = (place: number): boolean => place % 2 === 1;
  const parts = line.split(PLAIN_CODE);
  return parts.map((part, place) => (isCode(place) ? part : literal(part).replaceAll('\\<', '&lt;'))).join('');
}

/** HTML in mid-line can open a heading or close the list, so a memory that may hold some is shown as it was typed. */
function exportedItem({ text }: Memory): string {
  return listItem(text.includes('<') ? text.split('\n').map(withoutHtml).join('\n') : text);
}

/** Memories under a heading for each scope, ready to paste into a file of instructions. */
export function memoriesMarkdown(memories: Memory[], strings: ListStrings): string {
  const sections = [...new Set(memories.map(({ project }) => project))].sort().map((scope) => {
    const items = memories.filter(({ project }) => project === scope).map(exportedItem);
    return `## ${scope ? codeSpan(scope) : strings.everywhere}\n\n${items.join('\n')}\n`;
  });
  return [`# ${strings.exportTitle}\n`, ...sections].join('\n');
}
