import type { CSSProperties } from 'react';
import { areaOf, lastUsedArea } from './conversation-area.js';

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
  inputActions: {
    setDraft(text: string): void;
    /** Both are new in 0.2. */
    captureInsertion?(): { start: number; end: number };
    insertText?(text: string, span: { start: number; end: number }): boolean;
  };
}

export const COMPOSER_CARD = '[data-composer-card]';

/** Undefined while a question or a plan has taken its place. */
export function composerField(area = lastUsedArea()): HTMLElement | undefined {
  const field = area.querySelector<HTMLElement>(`${COMPOSER_CARD} :is(textarea, [contenteditable="true"])`);
  return field?.checkVisibility() ? field : undefined;
}

/** Of the conversation that the person last used, after the render that is under way. */
export function focusComposer(): void {
  requestAnimationFrame(() => composerField()?.focus());
}

/** The same for one session's composer. */
export function focusComposerOf(sessionId: string): void {
  requestAnimationFrame(() => composerField(areaOf(sessionId))?.focus());
}

/** Whether the composer holds neither text nor an attachment. */
export function useIsComposerEmpty({ useInput }: InputProps): boolean {
  return useInput(
    ({ draft, imageIds, attachmentIds }) => draft.trim() === '' && (attachmentIds ?? imageIds ?? []).length === 0,
  );
}

/** Returns a function that adds text to the composer, keeping what is there, and moves focus to it. */
export function useAddToComposer({ sessionId, useInput, inputActions }: InputProps): (text: string) => void {
  const draft = useInput((input) => input.draft);
  return (text) => {
    const added = draft.trim() === '' ? text : `\n\n${text}`;
    const span = inputActions.captureInsertion?.();
    // In 0.2, setting the whole draft would flatten its references. The span is collapsed, or a selection would be replaced.
    if (!span || !inputActions.insertText?.(added, { ...span, start: span.end }))
      inputActions.setDraft(`${draft}${added}`);
    focusComposerOf(sessionId);
  };
}

/** The slot above the composer spans the whole column. */
export const DOCK_STYLE: CSSProperties = {
  width: 'min(100% - 32px, var(--dsh-chat-content-width, 748px))',
  margin: '0 auto',
};

/** Above DSH's list of queued messages, which joins on to the composer. */
export const DOCK_ORDER = -10;

/** Keeps the tools to one row: the kit's labels go unless it has its full width, and then the model's name is cut short. */
export const TOOL_ROW_CSS = `
@container (width < 750px) {
  [data-composer-card] :is(clarify-toggle, review-session-button) { --_tool-label: none; }
}
div:has(> [data-slot='conversation.input.left'] :is(clarify-toggle, review-session-button)) + div { flex: 1 1 170px; justify-content: flex-end; }
`;
