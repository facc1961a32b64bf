import { AwaitableEvent, KitEvent } from '../../foundation/kit-event.js';
import type { Criterion } from './criterion.js';

/** The person ticked a given criterion off, or took that back. It shows so unless `waitUntil` work rejects. */
export class CriterionTickEvent extends AwaitableEvent<{ criterion: Criterion; isTicked: boolean }> {
  constructor(criterion: Criterion, isTicked: boolean) {
    super('criterion-tick', { criterion, isTicked });
  }
}

/** The person wants a criterion in their feedback or, if it is there already, to see it there. */
export class CriterionFeedbackEvent extends KitEvent<{ criterion: Criterion }> {
  constructor(criterion: Criterion) {
    super('criterion-feedback', { criterion });
  }
}
