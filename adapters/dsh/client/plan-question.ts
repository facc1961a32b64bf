import type { OpenQuestion } from '../../../host/contract/answer.js';
import type { Question } from './pending-question.js';

/** A question, as the properties of the panel that reviews it. */
export interface PlanQuestion {
  markdown: string;
  path: string;
  heading: string;
  acceptLabel: string;
  reviseLabel: string;
  question: OpenQuestion;
}

const TAG = '[plan-review]';
const PATH_LINE = /^[\s\uFEFF]*path[ \t]*[:：][ \t]*(\S[^\r\n]*)/i;
const ACCEPTING = /\b(?:accept|approve|yes|ok(?:ay)?|proceed|continue|go|start|execute|implement|confirm|lgtm|looks good|ship)|接受|批准|同意|通过|确认|执行|开始|可以/i;
const REVISING = /\b(?:revis|change|edit|modify|reject|decline|rework|refine|update|feedback|keep planning|continue planning|go back|no\b|not\b|don['’]t)|修改|修订|调整|拒绝|驳回|重写|继续规划|不/i;

/** 1 for a label that reads as accepting, -1 as revising. The earlier word decides: "Accept without changes". */
function leaning(label: string): number {
  if (/^\s*(?:no (?:changes?|edits?)|无需|不用|不需要)/i.test(label)) return 1;
  const [accepts, revises] = [label.search(ACCEPTING), label.search(REVISING)];
  if (revises >= 0 && (accepts < 0 || revises <= accepts)) return -1;
  return accepts >= 0 ? 1 : 0;
}

function decisionLabels(labels: string[], approve: string | undefined): Pick<PlanQuestion, 'acceptLabel' | 'reviseLabel'> {
  // The sort is stable, so of two labels that read alike the first accepts.
  const [best] = [...labels].sort((a, b) => leaning(b) - leaning(a));
  const accept = approve ?? (best !== undefined && (labels.length > 1 || leaning(best) >= 0) ? best : undefined);
  return { acceptLabel: accept ?? 'Accept plan', reviseLabel: labels.find((label) => label !== accept) ?? 'Revise plan' };
}

/** The plan review that a request holds, or undefined to leave the request to DSH's own card. */
export function planQuestionOf(questions: readonly Question[], claimNative: boolean): PlanQuestion | undefined {
  const [asked, ...others] = questions;
  const labels = asked?.options?.map(({ label }) => label) ?? [];
  if (!asked || others.length > 0 || asked.multiSelect || labels.length > 2) return undefined;
  const question = { id: asked.id, labels };

  if (asked.intent?.kind === 'plan-review') {
    const { approve } = asked.intent;
    if (!claimNative || asked.detail === undefined || approve === undefined || !labels.includes(approve)) return undefined;
    return { markdown: asked.detail, path: '', heading: '', question, ...decisionLabels(labels, approve) };
  }

  const header = asked.header?.trimStart() ?? '';
  if (!header.startsWith(TAG)) return undefined;
  const [pathLine, path] = PATH_LINE.exec(asked.question) ?? [];
  const said = [header.slice(TAG.length), pathLine ? asked.question.slice(pathLine.length) : ''];
  return {
    markdown: pathLine ? '' : asked.question,
    path: path?.trim() ?? '',
    heading: said.map((text) => text.trim()).filter(Boolean).join(' · '),
    question,
    ...decisionLabels(labels, undefined),
  };
}
