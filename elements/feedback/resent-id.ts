import type { FeedbackComment } from '../../host/contract/feedback/comments.js';

/** A comment keeps its id before the dot however often it is sent again. */
export function originalIdOf({ id }: FeedbackComment): string {
  return id.split('.', 1).join('');
}

export function resentIdOf(comment: FeedbackComment): string {
  const [, count = '0'] = comment.id.split('.');
  return `${originalIdOf(comment)}.${Number(count) + 1}`;
}
