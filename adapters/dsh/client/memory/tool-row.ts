import { createElement as h, useSyncExternalStore, type ReactElement } from 'react';
import { useRowStrings } from '../row-strings.js';
import { pageLanguage, watchPageLanguage } from '../seams/page-language.js';
import { RowLine } from '../seams/row-line.js';
import type { ToolCall } from '../seams/tool-calls.js';

const TITLES = {
  en: { memory: 'Memory', proposed: 'Proposed to remember', searched: 'Searched memories', nothing: 'Nothing found' },
  zh: { memory: '记忆', proposed: '提议记住', searched: '搜索记忆', nothing: '没有找到' },
};

/** What the row needs of the tool's result. */
interface Result {
  proposed?: string[];
  query?: string;
  memories?: { text: string }[];
  reviews?: { title: string; excerpt: string }[];
}

/** DSH may have shortened an old result. */
function resultIn(text = ''): Result {
  try {
    return (JSON.parse(text) as Result | null) ?? {};
  } catch {
    return {};
  }
}

const listOf = (lines: string[]): string => lines.map((line) => `• ${line.replaceAll('`', '')}`).join('\n');

/** A call of `session_memory`. It is drawn from the result, which has the input as the host understood it. */
export function MemoryRow({ call: { result } }: { call: ToolCall }): ReactElement {
  const titles = TITLES[useSyncExternalStore(watchPageLanguage, pageLanguage)];
  const { toolError } = useRowStrings();
  const { proposed, query, memories, reviews = [] } = resultIn(result?.text);
  if (proposed) {
    const summary = proposed.join(' · ').replaceAll('`', '');
    return h(RowLine, { icon: 'review', title: titles.proposed, summary }, listOf(proposed));
  }
  if (memories) {
    const found = [...memories.map(({ text }) => text), ...reviews.map(({ title, excerpt }) => `${title}: ${excerpt}`)];
    return h(RowLine, { icon: 'review', title: titles.searched, summary: query }, listOf(found) || titles.nothing);
  }
  const summary = result?.isError ? toolError(result.text) : undefined;
  return h(RowLine, { icon: 'review', title: titles.memory, summary, isError: result?.isError }, result?.text);
}
