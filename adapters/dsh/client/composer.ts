import type { CSSProperties } from 'react';

/** 0.1 has `imageIds`, and later releases `attachmentIds`. */
interface Input {
  draft: string;
  imageIds?: readonly string[];
  attachmentIds?: readonly string[];
}

/** What DSH gives every component in a session's slots. */
export interface InputProps {
  sessionId: string;
  useInput: <Value>(select: (input: Input) => Value) => Value;
  inputActions: { setDraft(text: string): void };
}

/** Whether the composer holds neither text nor an attachment. */
export function useIsComposerEmpty({ useInput }: InputProps): boolean {
  return useInput(
    ({ draft, imageIds, attachmentIds }) => draft.trim() === '' && (attachmentIds ?? imageIds ?? []).length === 0,
  );
}

/** The slot above the composer spans the whole column. */
export const DOCK_STYLE: CSSProperties = {
  width: 'min(100% - 32px, var(--dsh-chat-content-width, 748px))',
  margin: '0 auto',
};

/** Above DSH's list of queued messages, which joins on to the composer. */
export const DOCK_ORDER = -10;
