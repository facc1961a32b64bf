import type { OpenQuestion } from '../answer.js';

/** A question, as the properties of the panel that reviews it. */
export interface PlanQuestion {
  markdown: string;
  path: string;
  heading: string;
  /** Only the runtime can say which label accepts. Otherwise the panel goes by the labels that it is sure of. */
  acceptLabel?: string;
  question: OpenQuestion;
}

const TAG = '[plan-review]';
const PATH_LINE = /^[\s\uFEFF]*path[ \t]*[:：][ \t]*(\S[^\r\n]*)/i;

/** The plan that a question holds or names, if its header has the protocol's tag. */
export function taggedPlanOf(
  asked: { header?: string | undefined; question: string },
  question: OpenQuestion,
): PlanQuestion | undefined {
  const header = asked.header?.trimStart() ?? '';
  if (!header.startsWith(TAG)) return undefined;
  const [pathLine, path] = PATH_LINE.exec(asked.question) ?? [];
  const said = [header.slice(TAG.length), pathLine ? asked.question.slice(pathLine.length) : ''];
  return {
    markdown: pathLine ? '' : asked.question,
    path: path?.trim() ?? '',
    heading: said
      .map((text) => text.trim())
      .filter(Boolean)
      .join(' · '),
    question,
  };
}
