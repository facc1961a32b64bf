import { createElement as h, type ReactElement } from 'react';
import type { RequirementsCorrectEvent } from '../../../../elements/requirements/events.js';
import { RequirementsCard } from '../../../react/generated/requirements-card.js';
import { drawRequirementsRows } from './rows.js';
import { composerField, useAddToComposer, type InputProps } from '../seams/composer.js';
import { areaOf } from '../seams/conversation-area.js';
import { fillHeader, HEADER } from '../seams/header.js';
import { TOOL_SLOT } from '../seams/tool-calls.js';
import type { ClientFeature, Mount } from '../feature.js';

function mountRequirements(mount: Mount): (() => void)[] {
  function Card(props: InputProps): ReactElement {
    const addToComposer = useAddToComposer(props);
    const onRequirementsCorrect = (event: RequirementsCorrectEvent): void => {
      const area = areaOf(props.sessionId);
      const review = area.querySelector('plan-review-panel');
      if (review) return review.addToNote(event.detail.text);
      event.isOutOfSight = !composerField(area);
      addToComposer(event.detail.text);
    };
    return h(RequirementsCard, { sessionId: props.sessionId, onRequirementsCorrect });
  }
  return [fillHeader(mount, 'requirements', Card)];
}

export const requirements: ClientFeature = {
  needs: [HEADER],
  uses: [TOOL_SLOT],
  rows: drawRequirementsRows,
  mount: mountRequirements,
};
