import type { ReactiveElement } from 'lit';
import type { FeatureId } from '../../host/contract/status.js';
import { QueryController } from '../foundation/query-controller.js';

/** Knows which features are on, so that no control shows for one that is off. */
export class FeaturesController {
  readonly #status: QueryController<'status'>;

  constructor(host: ReactiveElement) {
    this.#status = new QueryController(host, 'status', { input: () => ({}), topic: 'settings' });
  }

  /** False until the host has said. */
  isOn(feature: FeatureId): boolean {
    const status = this.#status.value;
    return status !== undefined && status.off[feature] === undefined;
  }

  /** The input of a route of the feature's, or undefined while there is nothing to ask. */
  inputFor(feature: FeatureId, sessionId: string): { sessionId: string } | undefined {
    return sessionId && this.isOn(feature) ? { sessionId } : undefined;
  }
}
