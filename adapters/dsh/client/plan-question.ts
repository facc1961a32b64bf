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
const APPROVING =
  /\b(?:accept|approve|yes|lgtm|looks good)|接受|批准|同意|通过|^\s*(?:no (?:changes?|edits?)|无需|不用|不需要)/i;
const REVISING =
  /\b(?:revis|change|edit|modify|reject|decline|rework|refine|redo|update|feedback|cancel|stop|abort|hold|needs?\b|planning|start over|go back|no\b|not\b|don['’]t)|修改|修订|调整|拒绝|驳回|重写|重新|取消|规划|不/i;
const PROCEEDING =
  /\b(?:ok(?:ay)?|proceed|continue|go|start|run|apply|execute|implement|confirm|ship)\b|确认|执行|开始|继续|可以/i;

/** Positive for a label that reads as accepting, negative as revising. The earlier word decides: "Accept without changes". */
function leaning(label: string): number {
  const [approves, revises] = [label.search(APPROVING), label.search(REVISING)];
  if (approves >= 0 && (revises < 0 || approves <= revises)) return 1;
  return revises >= 0 ? -1 : Number(PROCEEDING.test(label));
}

function decisionLabels(
  labels: string[],
  accept: string | undefined,
): Pick<PlanQuestion, 'acceptLabel' | 'reviseLabel'> {
  return {
    acceptLabel: accept ?? 'Accept plan',
    reviseLabel: labels.find((label) => label !== accept) ?? 'Revise plan',
  };
}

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
    return { markdown: asked.detail, path: '', heading: '', question, ...decisionLabels(labels, approve) };
  }

  const header = asked.header?.trimStart() ?? '';
  if (!header.startsWith(TAG)) return undefined;
  // Of two labels that say nothing either way the first accepts, as the protocol orders them.
  const [best, other] = [...labels].sort((a, b) => leaning(b) - leaning(a));
  // Two ways to accept, or two to refuse, are a choice that the panel's buttons would misstate.
  if (best !== undefined && other !== undefined && leaning(best) * leaning(other) > 0) return undefined;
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
    ...decisionLabels(labels, best !== undefined && leaning(best) >= 0 ? best : undefined),
  };
}
