import type { ReactiveElement } from 'lit';
import type { PlanRecord } from '../../../../host/contract/plans/records.js';
import { ActionController } from '../../../foundation/action-controller.js';
import { bringForward } from '../../../foundation/bring-forward.js';
import { DefaultAction } from '../../../foundation/default-action.js';
import type { Failure } from '../../../foundation/failure.js';
import type { HostClient } from '../../../foundation/host-client.js';
import type { PlanAddress } from '../../open-event.js';

interface Panel extends ReactiveElement {
  readonly markdown: string;
  readonly path: string;
  readonly record: PlanRecord | undefined;
  sessionId: string;
  round: number;
}

/** Lets a panel that the page has given no plan show the one that a `plan-open` asks for. */
export class OpenedPlan {
  readonly #opening: ActionController;
  #record: PlanRecord | undefined;
  #asked: PlanAddress | undefined;

  constructor(
    private readonly panel: Panel,
    private readonly client: () => HostClient | undefined,
    private readonly focus: () => void,
  ) {
    this.#opening = new ActionController(panel, { whenBusy: 'overlap' });
    new DefaultAction(panel, 'plan-open', {
      // A list is better for choosing among plans.
      rank: 1,
      accepts: () => this.#isVacant && client() !== undefined,
      act: ({ detail }) => void this.#open(detail),
    });
  }

  get record(): PlanRecord | undefined {
    return this.#isVacant && this.#asked?.sessionId === this.panel.sessionId ? this.#record : undefined;
  }

  get failure(): Failure | undefined {
    return this.#isVacant ? this.#opening.failure : undefined;
  }

  get #isVacant(): boolean {
    const { markdown, path, record } = this.panel;
    return !markdown && !path && !record;
  }

  async #open(address: PlanAddress): Promise<void> {
    const { sessionId, planId, round = 0 } = address;
    this.panel.sessionId = sessionId;
    this.#asked = address;
    this.#record = undefined;
    await this.#opening.run(async () => {
      const history = await this.client()?.get('plans/history', { sessionId });
      if (address !== this.#asked || !this.#isVacant) return;
      this.#record = history?.plans.find(({ id }) => planId === undefined || id === planId);
      this.panel.round = round;
    });
    if (address === this.#asked) await bringForward(this.panel, this.focus, 'plan-close');
  }
}
