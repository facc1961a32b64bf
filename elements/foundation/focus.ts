import type { ReactiveControllerHost } from 'lit';

/** The focused element, however deep in shadow roots. */
export function focusedElement(root: DocumentOrShadowRoot = document): HTMLElement | undefined {
  const active = root.activeElement as HTMLElement | null;
  return (active?.shadowRoot ? focusedElement(active.shadowRoot) : undefined) ?? active ?? undefined;
}

/** Focuses a target that the pending update may have yet to render. */
export async function focusAfterUpdate(
  host: ReactiveControllerHost,
  target: () => HTMLElement | null | undefined,
): Promise<void> {
  await host.updateComplete;
  target()?.focus();
}

/** Of a control that each row of a list has, the one in the row whose `data-id` is `id`. */
export function inRow(controls: Iterable<HTMLElement>, id: string): HTMLElement | undefined {
  return [...controls].find((control) => control.closest<HTMLElement>('[data-id]')?.dataset.id === id);
}

export function isTextField(target: unknown): boolean {
  if (target instanceof HTMLInputElement) return !['checkbox', 'radio', 'button'].includes(target.type);
  return (
    target instanceof HTMLTextAreaElement ||
    target instanceof HTMLSelectElement ||
    (target instanceof HTMLElement && target.isContentEditable)
  );
}

/** Whether a key belongs to an input method. Safari ends composition first, and then gives only key code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}
