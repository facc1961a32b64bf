import { createElement as h, type ReactElement } from 'react';
import type { RequirementsCorrectEvent } from '../../../elements/requirements-card/requirements-card.js';
import { RequirementsCard, ReviewKitProvider } from '../../react/index.js';
import { composerField, useAddToComposer, type InputProps } from './composer.js';
import type { Mount } from './mount.js';

export function mountRequirements({ slots, client }: Mount): (() => void)[] {
  function Card(props: InputProps): ReactElement {
    const addToComposer = useAddToComposer(props);
    const onRequirementsCorrect = (event: RequirementsCorrectEvent): void => {
      const review = document.querySelector('plan-review-panel');
      if (review) return review.addToNote(event.detail.text);
      event.isOutOfSight = !composerField();
      addToComposer(event.detail.text);
    };
    return h(ReviewKitProvider, { client }, h(RequirementsCard, { sessionId: props.sessionId, onRequirementsCorrect }));
  }
  return [slots.fill('conversation.session.header.utilities', { id: 'review-kit-requirements', order: -20 }, Card)];
}
