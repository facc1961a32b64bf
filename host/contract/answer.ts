import { FOLLOW_UPS } from './follow-ups.js';
import { feedbackMarkdown, type PlanDecision, type Verdict } from './plans/decision.js';
import { ANSWER_BUDGET } from './limits.js';
import { safeJson } from './quote.js';

/** The question that an agent is waiting on. */
export interface OpenQuestion {
  id: string;
  /** The labels it offers. Only these can be selected. */
  labels: string[];
}

/** An answer holds a selected label or free text, never both. */
export interface Answer {
  id: string;
  selected: string[];
  custom?: string | undefined;
}

/** Something to tell the agent outside an answer. */
export interface AgentNote {
  /** One line for the transcript. */
  summary: string;
  text: string;
}

export interface EncodedDecision {
  answer: Answer;
  /** What the answer has no room for. It must reach the agent before its next step. */
  followUp?: AgentNote;
}

/** The length of the tool result that the model reads, in which `custom` is escaped a second time. */
function resultLength(answer: Answer): number {
  return JSON.stringify({ answers: [answer] }).length;
}

function freeText(id: string, decision: PlanDecision): Answer {
  return { id, selected: [], custom: safeJson(decision) };
}

/** Keeps as many whole comments as fit, and moves the others and the overall note to a follow-up. */
function split(id: string, decision: PlanDecision): EncodedDecision {
  const head: PlanDecision = {
    decision: decision.decision,
    comments: [],
    note: 'This feedback is incomplete. The rest is in the next message, headed "Plan feedback, continued". Act on both.',
    truncated: true,
  };
  for (const comment of decision.comments) {
    if (resultLength(freeText(id, { ...head, comments: [...head.comments, comment] })) > ANSWER_BUDGET) break;
    head.comments.push(comment);
  }
  const rest = feedbackMarkdown({ comments: decision.comments.slice(head.comments.length), note: decision.note });
  return {
    answer: freeText(id, head),
    followUp: {
      summary: FOLLOW_UPS.continued,
      text: `# Plan feedback, continued\n\nThe user's answer to the plan review had no room for these. Act on every one.\n\n${rest}`,
    },
  };
}

/** Turns a decision into an answer that the runtime accepts and will not shorten. */
export function encodeDecision(question: OpenQuestion, verdict: Verdict, decision: PlanDecision): EncodedDecision {
  const { id, labels } = question;
  const notes = feedbackMarkdown(decision);
  if ((verdict === 'revise' && notes !== '') || !labels.includes(decision.decision)) {
    const answer = freeText(id, decision);
    return resultLength(answer) <= ANSWER_BUDGET ? { answer } : split(id, decision);
  }
  const answer = { id, selected: [decision.decision] };
  if (notes === '') return { answer };
  return {
    answer,
    followUp: {
      summary: FOLLOW_UPS.notes,
      text: `# Notes on the accepted plan\n\nThe user accepted the plan with these notes. Follow them as you carry it out; no further review is needed.\n\n${notes}`,
    },
  };
}
