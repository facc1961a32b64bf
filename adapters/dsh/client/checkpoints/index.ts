import { createElement as h, type ReactNode } from 'react';
import { targetStrings } from '../../../../elements/checkpoints/button-strings.js';
import type { RestoreTarget } from '../../../../host/contract/checkpoints/restores.js';
import type { ClientFeature, Mount } from '../feature.js';
import { WaitingDialog } from '../on-demand/waiting-dialog.js';
import { Presence } from '../presence.js';
import { ACTION_STRIP } from '../seams/action-strip.js';
import { ROW_SLOT, USER_ROW_SLOT } from '../seams/chat-rows.js';
import { focusComposer } from '../seams/composer.js';
import { pageLanguage } from '../seams/page-language.js';
import { TURN_TAIL } from '../seams/turn-tail.js';
import { offerDock } from './dock.js';
import type { CheckpointsPage } from './page.js';
import { offerRecovery } from './recovery.js';
import { Store, useStore } from '../store.js';
import { offerTurnControls } from './turns.js';
import { WithViews } from './with-views.js';

/** The controls under each turn and above the composer, and the one dialog that they share. */
function mountCheckpoints(mount: Mount, hasBranches: boolean): (() => void)[] {
  const { slots, client } = mount;
  const requested = new Store<RestoreTarget | undefined>(undefined);
  const page: CheckpointsPage = {
    ...mount,
    onRestoreRequest: ({ detail }) => requested.set({ ...detail }),
    lastRestore: new Store<RestoreTarget | undefined>(undefined),
    undoCards: new Presence(),
  };

  function Dialog(): ReactNode {
    const target = useStore(requested);
    if (!target) return null;
    const onRestoreDone = (): void => page.lastRestore.set(target);
    function close(): void {
      requested.set(undefined);
      // The button that opened the dialog may have gone with the restore.
      if (page.lastRestore.value === target) focusComposer();
    }
    return h(WithViews, {
      client,
      render: ({ RestoreDialog }) => h(RestoreDialog, { target, open: true, onRestoreDone, onRestoreClose: close }),
      meanwhile: (loading) =>
        h(WaitingDialog, { loading, label: targetStrings[pageLanguage()][target.kind], onCancel: close }),
    });
  }

  return [
    slots.fill('shell.overlay', { id: 'review-kit-restore', order: 61 }, Dialog),
    ...offerDock(page, hasBranches),
    ...offerTurnControls(page),
  ];
}

export const checkpoints: ClientFeature = {
  // Checkpoints are taken whatever the page lacks.
  needs: [],
  uses: ['shell.overlay', ACTION_STRIP, TURN_TAIL, 'conversation.input.dock'],
  alternatives: [ROW_SLOT, USER_ROW_SLOT],
  // A half-done restore must be settled even if checkpoints have been switched off since.
  start: (mount) => mount.ctx.effect(() => offerRecovery(mount)),
  variant: ({ off }) => off.branches === undefined,
  mount: mountCheckpoints,
};
