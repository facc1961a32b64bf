import { createElement as h, Fragment, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import { feedbackMarkdown } from '../../../../host/contract/plans/decision.js';
import { MarkdownView } from '../../../react/generated/markdown-view.js';
import type { PlanCall } from './plan-call.js';

export interface DetailsProps extends Partial<Pick<PlanCall, 'markdown' | 'path' | 'feedback'>> {
  error?: string | undefined;
}

const TEXT_STYLE = { whiteSpace: 'normal', '--review-kit-text-size': '13px' } as CSSProperties;
const RULE_STYLE: CSSProperties = { margin: '8px 0', border: 0, borderTop: '1px solid var(--dsw-alias-border-l2)' };

const rendered = (markdown: string | undefined): ReactNode =>
  markdown && h(MarkdownView, { markdown, aside: true, style: TEXT_STYLE });

/** Feedback from the panel, or else the words as they were typed. */
function feedbackOf({ comments, note = '' }: NonNullable<PlanCall['feedback']>): ReactNode {
  try {
    return comments ? rendered(feedbackMarkdown({ comments, note })) : note;
  } catch {
    // JSON that a person typed into DSH's own card can have any shape.
    return JSON.stringify({ comments, note }, null, 2);
  }
}

/** What a row unfolds to where there is no round to open: all that the transcript holds. */
export function RowDetails({ markdown, path, feedback, error }: DetailsProps): ReactElement {
  const parts = [error, feedback && feedbackOf(feedback), path, rendered(markdown)].filter(Boolean);
  return h(
    Fragment,
    null,
    parts.map((part, key) => h('div', { key }, key > 0 && h('hr', { style: RULE_STYLE }), part)),
  );
}
