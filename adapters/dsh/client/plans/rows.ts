import { createElement as h, useMemo, type ReactElement } from 'react';
import { outcomeStrings } from '../../../../elements/plans/outcome-strings.js';
import { FOLLOW_UPS } from '../../../../host/contract/follow-ups.js';
import { fileNameOf, titleOf, type RoundMark } from '../../../../host/contract/plans/records.js';
import type { Mount } from '../feature.js';
import { useLiveValue } from '../live-value.js';
import { LoadState } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { useRowStrings, type RowStrings } from '../row-strings.js';
import { ROW_SLOT, textOfRow, type RowProps } from '../seams/chat-rows.js';
import { drawSome } from '../seams/keyed-rows.js';
import { pageLanguage } from '../seams/page-language.js';
import { RowLine } from '../seams/row-line.js';
import { drawToolCalls, type ToolCall } from '../seams/tool-calls.js';
import { readPlanMode, readPlanQuestion, roundOf, type PlanCall } from './plan-call.js';
import type { DetailsProps } from './row-details.js';
import { openPlan } from './viewer.js';

/** What the kit adds to a comment for the agent's sake. */
const REMARK = /^\((?:This is|The quote) .*\)$/;

const useDetails = onDemand(() => import('./row-details.js'));

function Details(props: DetailsProps): ReactElement {
  const [module, loading] = useDetails();
  return module ? h(module.RowDetails, props) : h(LoadState, { loading });
}

/** The call's result says how it ended. Its round also has the feedback that the result had no room for. */
function headingOf(
  { state: told, label, feedback }: PlanCall,
  round: RoundMark | undefined,
  strings: RowStrings,
): string {
  const state = told === 'late' ? (round?.outcome ?? 'unanswered') : told;
  const isAnswer = /^(?:accepted|revise|answered)/.test(state);
  const sent = isAnswer && round?.answeredAt ? round : undefined;
  const comments = sent?.comments ?? (feedback?.truncated ? 0 : feedback?.comments?.length);
  const hasNote = sent?.hasNote ?? (!feedback?.truncated && feedback?.note);
  const outcome = state === 'accepted' && (comments || hasNote) ? 'acceptedWithNotes' : state;
  const words = { ...strings, ...outcomeStrings[pageLanguage()] }[outcome];
  return strings.plan(
    round?.number,
    label ? `“${label}”` : words,
    comments ? strings.comments(comments) : '',
    hasNote && outcome !== 'acceptedWithNotes' ? strings.note : '',
  );
}

function NotesRow({ title, text }: { title: 'notes' | 'continued'; text: string }): ReactElement {
  // Its heading and first paragraph are instructions for the agent.
  const paragraphs = text.split('\n\n').slice(2);
  const markdown = paragraphs.join('\n\n');
  const words = paragraphs.findLast((paragraph) => !REMARK.test(paragraph)) ?? '';
  const summary = titleOf(words.replace(/^`{3,}.*|\n/gm, ' '));
  return h(RowLine, { icon: 'comment', title: useRowStrings()[title], summary }, h(Details, { markdown }));
}

function drawNotes({ node }: RowProps): ReactElement | undefined {
  const title = (['notes', 'continued'] as const).find((name) => node.data.source?.summary === FOLLOW_UPS[name]);
  return title && h(NotesRow, { title, text: textOfRow(node) });
}

/** A row for each round of a plan, which opens that round, and for the notes that followed one. */
export function drawPlanRows({ slots, client }: Mount): (() => void)[] {
  function Row({ call }: { call: ToolCall }): ReactElement {
    const { sessionId, name, input, result } = call;
    const strings = useRowStrings();
    const marks = useLiveValue(client, 'plans', sessionId)?.rounds ?? [];
    const plan = useMemo(() => readPlanQuestion(call) ?? readPlanMode(call), [name, input, result?.text]);
    const isError = plan.state === 'failed';
    const round = isError ? undefined : roundOf(marks, call, plan);
    // Words that were typed into DSH's own card are in no round, so their row unfolds to them.
    const isTyped = plan.feedback && !plan.feedback.comments && !round?.answeredAt;
    return h(
      RowLine,
      {
        icon: 'plan',
        title: headingOf(plan, round, strings),
        summary: isError ? result?.text : fileNameOf(plan.path) || titleOf(plan.markdown),
        isError,
        onOpen:
          round && !isTyped ? () => openPlan({ sessionId, planId: round.planId, round: round.number }) : undefined,
      },
      input && h(Details, { ...plan, error: isError ? result?.text : undefined }),
    );
  }
  return [
    drawToolCalls(slots, 'exit_plan_mode', { Row }),
    drawToolCalls(slots, 'ask_user_question', { Row, only: (call) => readPlanQuestion(call) !== undefined }),
    drawSome(slots, ROW_SLOT, { key: 'context', priority: -9 }, drawNotes),
  ];
}
