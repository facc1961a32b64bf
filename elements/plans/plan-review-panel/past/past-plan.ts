import type { Feedback } from '../../../../host/contract/feedback/comments.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import type { PlanRecord } from '../../../../host/contract/plans/records.js';
import type { DraftStorage } from '../../../feedback/draft-storage.js';
import type { HostClient } from '../../../foundation/host-client.js';
import { noHost } from '../../../foundation/no-host.js';

/** Keeps a read-only panel away from every draft. */
export const NO_DRAFTS: DraftStorage = {
  load: () => Promise.resolve([]),
  save: () => Promise.resolve(),
  subscribe: () => () => undefined,
};

const NO_FEEDBACK: Feedback = { comments: [], note: '' };

/** A plan that was reviewed, as far as one of its rounds. It only reads. */
export class PastPlan {
  /** Ends in the round on screen. */
  readonly rounds: Round[];

  /** `number` counts from 1. One that the plan does not have stands for its last round. */
  constructor(
    readonly record: PlanRecord,
    number: number,
    private readonly client: HostClient | undefined,
  ) {
    this.rounds = record.rounds.slice(0, record.rounds[number - 1] ? number : undefined);
  }

  /** What was sent on the round on screen. */
  get feedback(): Feedback {
    return this.rounds.at(-1)?.feedback ?? NO_FEEDBACK;
  }

  /** The text as it was shown, whatever has become of its file. By default, that of the round on screen. */
  async textOf(revision = this.rounds.at(-1)?.revision ?? ''): Promise<string> {
    const given = this.record.texts?.[revision];
    if (given !== undefined) return given;
    if (!this.client) throw noHost('The record holds no text for this round, and no host is connected.');
    return (await this.client.get('plans/revision', { revision })).markdown;
  }
}
