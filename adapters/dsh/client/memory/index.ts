import { createElement as h, useEffect, useState, type ReactNode } from 'react';
import { ownFailure } from '../../../../elements/foundation/failure.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import type { ClientFeature, Mount } from '../feature.js';
import { useReading } from '../live-value.js';
import { CARD_STYLE, LoadState } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { useShown } from '../presence.js';
import { noteOpenSession, offerReviewsPage, showMemories } from '../reviews/page.js';
import { reportLanguageToCommands } from '../seams/command-language.js';
import { DOCK_ORDER, DOCK_STYLE, focusComposer } from '../seams/composer.js';
import { PAGE_SLOTS } from '../seams/page.js';
import { drawToolCalls, TOOL_SLOT } from '../seams/tool-calls.js';
import { MemoryRow } from './tool-row.js';

interface SessionProps {
  sessionId: string;
}

const useCandidates = onDemand(() => import('../../../react/generated/memory-candidates.js'));

/** The candidates' card and, while reviews are off, a page of the memories alone. */
function mountMemory(mount: Mount, needsPage: boolean): (() => void)[] {
  const { ctx, slots, client, cards } = mount;

  function Outranking({ sessionId }: SessionProps): null {
    useShown(cards, sessionId);
    return null;
  }

  function Card({ sessionId }: SessionProps): ReactNode {
    const [module, loading] = useCandidates();
    if (!module)
      return loading.phase === 'failed' && h(LoadState, { loading, style: { ...CARD_STYLE, ...DOCK_STYLE } });
    return h(module.MemoryCandidates, {
      sessionId,
      style: DOCK_STYLE,
      onMemoryAnswer: focusComposer,
      onMemoryDismiss: focusComposer,
      onMemoryOpen: ({ detail }) => showMemories(ctx, detail.ids),
    });
  }

  function Dock({ sessionId }: SessionProps): ReactNode {
    const { value, failure } = useReading(client, 'memory-candidates', { sessionId }, 'memory-candidates');
    const hasAny = Boolean(
      value?.offer ?? value?.receipt ?? value?.warning ?? value?.refusals[0] ?? ownFailure(failure),
    );
    // The card stays once it has shown, since it may have a failure of its own to tell.
    const [shownFor, setShownFor] = useState<string>();
    if (hasAny && shownFor !== sessionId) setShownFor(sessionId);
    useEffect(() => noteOpenSession(sessionId), [sessionId]);
    return h(
      ReviewKitProvider,
      { client },
      shownFor === sessionId && h(Card, { key: sessionId, sessionId }),
      value?.offer && h(Outranking, { sessionId }),
    );
  }

  return [
    slots.fill('conversation.input.dock', { id: 'review-kit-memory', order: DOCK_ORDER }, Dock),
    ...(needsPage ? offerReviewsPage(mount, 'memories') : []),
  ];
}

export const memory: ClientFeature = {
  // Memories reach the agent whatever the page lacks, so the way to manage them stays.
  needs: [],
  uses: ['conversation.input.dock', TOOL_SLOT],
  alternatives: PAGE_SLOTS,
  start: reportLanguageToCommands,
  variant: ({ off }) => off.reviews !== undefined,
  mount: mountMemory,
  rows: ({ slots }) => [drawToolCalls(slots, 'session_memory', { Row: MemoryRow })],
};
