import { createElement as h, useEffect, type ReactNode } from 'react';
import type { QuestionCard } from '../../../../host/contract/clarify/index.js';
import { ClarifyToggle } from '../../../react/generated/clarify-toggle.js';
import { ClarifyWaiting } from '../../../react/generated/clarify-waiting.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { CardReporter } from './card-reporter.js';
import { drawHeldCalls } from './rows.js';
import { focusComposer } from '../seams/composer.js';
import { fillHeader, HEADER } from '../seams/header.js';
import type { ClientFeature, Mount } from '../feature.js';
import { isChildSession } from '../seams/navigation.js';
import { TOOL_SLOT } from '../seams/tool-calls.js';

/** The switch in the composer's tool row, and the waiting state in the header, which a question card does not hide. */
function mountClarify(mount: Mount): (() => void)[] {
  const { ctx, slots, client } = mount;
  const Toggle = ({ sessionId }: { sessionId: string }): ReactNode =>
    !isChildSession(ctx, sessionId) && h(ReviewKitProvider, { client }, h(ClarifyToggle, { sessionId }));
  const reporter = new CardReporter(client);
  const withdraw = (): void => reporter.withdraw();
  const Waiting = ({ sessionId }: { sessionId: string }): ReactNode => {
    useEffect(() => reporter.watch(sessionId), [sessionId]);
    const readCard = (): QuestionCard | undefined => reporter.read(sessionId);
    return h(ClarifyWaiting, { sessionId, readCard, onClarifyDefaults: focusComposer });
  };
  addEventListener('pagehide', withdraw);
  return [
    () => removeEventListener('pagehide', withdraw),
    slots.fill('conversation.input.left', { id: 'review-kit-clarify', order: 40 }, Toggle),
    fillHeader(mount, 'waiting', Waiting),
  ];
}

export const clarify: ClientFeature = {
  needs: ['conversation.input.left'],
  uses: [HEADER, TOOL_SLOT],
  rows: drawHeldCalls,
  mount: mountClarify,
};
