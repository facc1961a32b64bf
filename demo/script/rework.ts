// How the script acts on feedback about its changes.
import type { Translate } from '../sections/exhibit.js';
import { oneLine } from './plan-revision.js';

export interface CodeComment {
  path: string;
  /** Absent for a comment on a whole file, or on lines that are gone. */
  lines: [first: number, last: number] | undefined;
  request: string;
}

const PLACE = /^`(?<path>[^`]+)`, (?:lines? (?<first>\d+)(?:-(?<last>\d+))?$)?/;
/** The quoted code, which comes first. */
const PASSAGE = /^(?:>.*\n)+|^(`{3,}).*\n[^]*?\n\1\n/;
const REPLACEMENT = /^Replace this passage with:\n(?:(`{3,}).*\n(?<block>[^]*?)\n\1|(?<line>.*))/;

/** The comments on files in a message of feedback. */
export function commentsIn(message: string): CodeComment[] {
  return message.split(/^## /m).flatMap((section) => {
    const [heading = '', ...body] = section.split('\n');
    const { path, first, last = first } = PLACE.exec(heading)?.groups ?? {};
    if (!path) return [];
    const request = `${body.join('\n').trim()}\n`.replace(PASSAGE, '').trim();
    return { path, lines: first ? [Number(first), Number(last)] : undefined, request };
  });
}

function reworked(passage: string[], { path, request }: CodeComment, t: Translate): [string[], string] {
  const { block, line } = REPLACEMENT.exec(request)?.groups ?? {};
  const replacement = block ?? line;
  if (replacement !== undefined) return [[replacement], t('replaced as you suggested.', '已按你的建议替换。')];
  if (request.startsWith('Delete this passage.')) return [[], t('deleted.', '已删除。')];
  if (passage.some((text) => text.includes('TIMEOUT_MS = 5_000')))
    return [
      passage.map((text) => text.replace('5_000', '30_000')),
      t('the timeout is 30 seconds again.', '超时已改回 30 秒。'),
    ];
  const words = `TODO: ${oneLine(request)}`;
  const remark = path.endsWith('.ts') ? `${/^ */.exec(passage[0] ?? '')?.[0] ?? ''}// ${words}` : words;
  return [
    [remark, ...passage],
    t('a script cannot work this out, so I left a TODO.', '脚本无法处理这条意见，我留下了一条 TODO。'),
  ];
}

/** The file after its comments, and an answer to each. */
export function rework(text: string, comments: CodeComment[], t: Translate): { text: string; answers: string[] } {
  const lines = text.split('\n');
  const startOf = (comment: CodeComment): number => comment.lines?.[0] ?? 1;
  const answers: string[] = [];
  // From the end, so that each comment's line numbers still hold.
  for (const comment of comments.toSorted((a, b) => startOf(b) - startOf(a))) {
    const [first, last] = comment.lines ?? [1, 0];
    const [passage, answer] = reworked(lines.slice(first - 1, last), comment, t);
    lines.splice(first - 1, last - first + 1, ...passage);
    const place = comment.lines ? t(`, line ${first}: `, ` 第 ${first} 行：`) : t(': ', '：');
    answers.unshift(`- \`${comment.path}\`${place}${answer}`);
  }
  return { text: lines.join('\n'), answers };
}
