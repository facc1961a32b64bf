import { createElement as h, useState, type CSSProperties, type ReactNode } from 'react';
import type { Mount } from '../feature.js';
import { useReading } from '../live-value.js';
import { CARD_STYLE, LoadState } from '../on-demand/load-state.js';
import { WithViews } from './with-views.js';

/** Below a session's header, and over whichever page shows. */
const TOAST_STYLE: CSSProperties = {
  position: 'fixed',
  top: 56,
  insetInline: 0,
  width: 'min(100% - 24px, 460px)',
  margin: 'auto',
  pointerEvents: 'auto',
};

/** Offers Finish or Undo for a restore that was cut short. Returns a function that takes the offer away. */
export function offerRecovery({ slots, client }: Mount): () => void {
  function Recovery(): ReactNode {
    const { value } = useReading(client, 'checkpoints/interrupted', {}, 'checkpoints');
    // Once there, the element stays, to say how the recovery ended.
    const [isWanted, setWanted] = useState(false);
    if (!isWanted && value?.restores.length) setWanted(true);
    return (
      isWanted &&
      h(WithViews, {
        client,
        render: ({ RestoreRecovery }) => h(RestoreRecovery, { style: TOAST_STYLE }),
        meanwhile: (loading) => h(LoadState, { loading, style: { ...CARD_STYLE, ...TOAST_STYLE } }),
      })
    );
  }
  return slots.fill('shell.overlay', { id: 'review-kit-recovery', order: 70 }, Recovery);
}
