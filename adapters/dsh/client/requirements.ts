import { createElement as h, type ReactElement } from 'react';
import { RequirementsCard, ReviewKitProvider } from '../../react/index.js';
import { useAddToComposer, type InputProps } from './composer.js';
import type { Mount } from './mount.js';

export function mountRequirements({ slots, client }: Mount): (() => void)[] {
  function Card(props: InputProps): ReactElement {
    const addToComposer = useAddToComposer(props);
    return h(
      ReviewKitProvider,
      { client },
      h(RequirementsCard, {
        sessionId: props.sessionId,
        onRequirementsCorrect: ({ detail }) => addToComposer(detail.text),
      }),
    );
  }
  return [slots.fill('conversation.session.header.actions', { id: 'review-kit-requirements', order: 40 }, Card)];
}
