import type { FeedbackComment } from '../../host/contract/feedback/comments.js';

/** An agent may indent a suggestion to suit its place. */
function withoutIndentation(text: string): string {
  return text
    .trim()
    .split('\n')
    .map((line) => line.trim())
    .join('\n');
}

/** The form in which to compare a text with a suggestion. One that changes nothing but spaces has to match exactly. */
export function readerFor(passage: string, suggestion: string): (text: string) => string {
  return withoutIndentation(passage) === withoutIndentation(suggestion) ? (text) => text : withoutIndentation;
}

/** A suggestion's last line break, which is easily typed, adds no line. */
export function suggestionOf({ kind, text }: FeedbackComment): string | undefined {
  return kind === 'replace' ? text.replace(/\n$/, '') : undefined;
}

/** Whether a replacement or a deletion was carried out. `now` stands where `passage` stood, or is undefined if it is gone. */
export function wasApplied(comment: FeedbackComment, passage: string, now: string | undefined): boolean {
  if (comment.kind === 'delete') return now === undefined;
  const suggestion = suggestionOf(comment);
  if (suggestion === undefined || now === undefined || now === passage) return false;
  const read = readerFor(passage, suggestion);
  return read(now) === read(suggestion);
}
