import type { CSSProperties } from 'react';

/** What DSH gives every component in a session's slots. */
export interface InputProps {
  useInput: <Value>(select: (input: { draft: string }) => Value) => Value;
  inputActions: { setDraft(text: string): void };
}

/** The slot above the composer spans the whole column. */
export const DOCK_STYLE: CSSProperties = {
  width: 'min(100% - 32px, var(--dsh-chat-content-width, 748px))',
  margin: '0 auto',
};

/** Above DSH's list of queued messages, which joins on to the composer. */
export const DOCK_ORDER = -10;
