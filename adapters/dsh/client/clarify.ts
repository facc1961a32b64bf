import { createElement as h, type ReactNode } from 'react';
import { ClarifyToggle, ClarifyWaiting, ReviewKitProvider } from '../../react/index.js';
import { focusComposer } from './composer.js';
import { fillHeader } from './header.js';
import type { Mount } from './mount.js';
import { isChildSession } from './navigation.js';

/** The switch in the composer's tool row, and the waiting state in the header, which a question card does not hide. */
export function mountClarify(mount: Mount): (() => void)[] {
  const { ctx, slots, client } = mount;
  const Toggle = ({ sessionId }: { sessionId: string }): ReactNode =>
    !isChildSession(ctx, sessionId) && h(ReviewKitProvider, { client }, h(ClarifyToggle, { sessionId }));
  const Waiting = ({ sessionId }: { sessionId: string }): ReactNode =>
    h(ClarifyWaiting, { sessionId, onClarifyDefaults: focusComposer });
  return [
    slots.fill('conversation.input.left', { id: 'review-kit-clarify', order: 40 }, Toggle),
    fillHeader(mount, 'waiting', Waiting),
  ];
}
