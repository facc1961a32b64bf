import type { OpenQuestion } from '../../../../host/contract/answer.js';
import type { Question } from '../seams/pending-question.js';

/** A question, as the properties of the panel that reviews it. */
export interface PlanQuestion {
  markdown: string;
  path: string;
  heading: string;
  /** Only DSH can say which label accepts. Otherwise the panel goes by the labels that it is sure of. */
  acceptLabel?: string;
  question: OpenQuestion;
}

const TAG = '[plan-review]';
const PATH_LINE = /^[\s\uFEFF]*path[ \t]*[:：][ \t]*(\S[^\r\n]*)/i;

/** The plan review that a request holds, or undefined to leave the request to DSH's own card. */
export function planQuestionOf(questions: readonly Question[], claimNative: boolean): PlanQuestion | undefined {
  const [asked, ...others] = questions;
  const labels = asked?.options?.map(({ label }) => label) ?? [];
  if (!asked || others.length > 0 || asked.multiSelect || labels.length > 2) return undefined;
  const question = { id: asked.id, labels };

  if (asked.intent?.kind === 'plan-review') {
    const { approve } = asked.intent;
    if (!claimNative || asked.detail === undefined || approve === undefined || !labels.includes(approve))
      return undefined;
    return { markdown: asked.detail, path: '', heading: '', question, acceptLabel: approve };
  }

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
