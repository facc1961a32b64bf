import { createElement as h, useLayoutEffect, useRef, type KeyboardEvent, type ReactElement } from 'react';
import { CARD_STYLE, LoadState, useOnDemandStrings } from './load-state.js';
import type { Loading } from './use-module.js';

interface WaitingProps {
  loading: Loading;
  /** The accessible name. */
  label: string;
  onCancel: () => void;
}

/** Stands in for a dialog of the second script, and is modal as that is. */
export function WaitingDialog({ loading, label, onCancel }: WaitingProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const { cancel } = useOnDemandStrings();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing gives focus back, which removal alone does not.
    return () => dialog?.close();
  }, []);
  // DSH may take Escape to mean "stop the agent".
  const onKeyDown = (event: KeyboardEvent): void => event.stopPropagation();
  const style = { ...CARD_STYLE, width: 420, margin: 'auto', padding: 0, pointerEvents: 'auto' } as const;
  return h(
    'dialog',
    { ref, style, 'aria-label': label, onCancel, onKeyDown },
    h(LoadState, { loading, wayOut: { label: cancel, onClick: onCancel } }),
  );
}
