import { createElement as h, useEffect, useSyncExternalStore, type ReactNode } from 'react';
import type { BranchCreatedEvent, BranchOutcome } from '../../../../elements/branches/events.js';
import { LiveData } from '../../../../elements/foundation/live-data.js';
import { BranchNotice } from '../../../react/generated/branch-notice.js';
import { offerBranchActions } from './actions.js';
import { editDialog } from './dialog.js';
import { ROW_SLOT, USER_ROW_SLOT } from '../seams/chat-rows.js';
import { DOCK_ORDER, DOCK_STYLE, focusComposer, focusComposerOf, type InputProps } from '../seams/composer.js';
import type { ClientFeature, Mount } from '../feature.js';
import { openSession, watchSessionList } from '../seams/navigation.js';

/** What each new branch has to tell the person, until they have read it. */
class Arrivals {
  readonly #bySession = new Map<string, BranchOutcome>();
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  get(sessionId: string): BranchOutcome | undefined {
    return this.#bySession.get(sessionId);
  }

  set(sessionId: string, outcome: BranchOutcome | undefined): void {
    if (outcome) this.#bySession.set(sessionId, outcome);
    else this.#bySession.delete(sessionId);
    for (const listener of this.#listeners) listener();
  }
}

/** Edit, Retry and the pager, the one dialog that they share, and the notice in a new branch. */
function mountBranches(mount: Mount): (() => void)[] {
  const { ctx, slots, client } = mount;
  const arrivals = new Arrivals();
  const drafted = new WeakSet<BranchOutcome>();

  function onBranchCreated(event: BranchCreatedEvent): void {
    const { sessionId, held, steering, goesBack, dropsFeedback } = event.detail;
    if (held || goesBack || dropsFeedback || steering.length > 0) arrivals.set(sessionId, event.detail);
    // DSH tries to focus the composer while the dialog still makes it inert.
    event.waitUntil(openSession(ctx, sessionId).then(() => focusComposerOf(sessionId)));
  }

  const { Dialog, whenReady } = editDialog(client, onBranchCreated);

  function Notice({ sessionId, inputActions }: InputProps): ReactNode {
    const outcome = useSyncExternalStore(arrivals.subscribe, () => arrivals.get(sessionId));
    useEffect(() => {
      if (!outcome?.held || drafted.has(outcome)) return;
      drafted.add(outcome);
      // The session is new, so there is no draft to overwrite.
      inputActions.setDraft(outcome.text);
    }, [outcome, inputActions]);
    function onBranchNoticeClose(): void {
      arrivals.set(sessionId, undefined);
      focusComposer();
    }
    return outcome && h(BranchNotice, { outcome, style: DOCK_STYLE, onBranchNoticeClose });
  }

  return [
    slots.fill('shell.overlay', { id: 'review-kit-edit', order: 60 }, Dialog),
    slots.fill('conversation.input.dock', { id: 'review-kit-branch', order: DOCK_ORDER }, Notice),
    ...offerBranchActions(mount, whenReady),
  ];
}

export const branches: ClientFeature = {
  needs: ['shell.overlay'],
  uses: [ROW_SLOT, 'conversation.chat.assistant-actions', 'conversation.chat.turnTail', 'conversation.input.dock'],
  alternatives: [USER_ROW_SLOT],
  start: ({ ctx, client }) => watchSessionList(ctx, () => void LiveData.of(client).refresh(['branches'])),
  mount: mountBranches,
};
