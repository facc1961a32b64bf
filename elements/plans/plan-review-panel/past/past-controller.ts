import type { ReactiveControllerHost } from 'lit';
import type { PlanRecord } from '../../../../host/contract/plans/records.js';
import { normalizeText } from '../../../../host/contract/text.js';
import { failureOf } from '../../../foundation/failure.js';
import type { HostClient } from '../../../foundation/host-client.js';
import { PastPlan } from './past-plan.js';

/** The properties of a panel that make it read-only. */
export interface PastPanel extends EventTarget {
  readonly sessionId: string;
  readonly waiting: boolean;
  readonly withBack: boolean;
  round: number;
}

type FileState = 'changed' | 'gone' | undefined;

async function fileStateOf(plan: PastPlan, client: HostClient, sessionId: string): Promise<FileState> {
  const { path, rounds } = plan.record;
  if (!path || plan.rounds.length < rounds.length) return undefined;
  try {
    const [file, shown] = await Promise.all([client.get('plans/file', { path, sessionId }), plan.textOf()]);
    return normalizeText(file.markdown) === shown ? undefined : 'changed';
  } catch (error) {
    return failureOf(error).code === 'PLAN_NOT_FOUND' ? 'gone' : undefined;
  }
}

/** Which stored round a read-only panel shows. */
export class PastController {
  plan: PastPlan | undefined;
  /** What has become of the file since the last round, while that is on screen. */
  fileState: FileState;

  #inputs: unknown[] = [];
  #content: string | undefined;

  constructor(readonly panel: ReactiveControllerHost & PastPanel) {}

  /** Runs before each render. A record that was only read again leaves the text where it is scrolled to. */
  follow(record: PlanRecord | undefined, client: HostClient | undefined): PastPlan | undefined {
    const { round, sessionId } = this.panel;
    const content = record === this.#inputs[0] ? this.#content : record && JSON.stringify(record);
    const isSame = content === this.#content && round === this.#inputs[1] && client === this.#inputs[2];
    this.#inputs = [record, round, client];
    this.#content = content;
    if (isSame) return this.plan;
    this.plan = record ? new PastPlan(record, round, client) : undefined;
    this.fileState = undefined;
    if (this.plan && client && sessionId) void this.#checkFile(this.plan, client, sessionId);
    return this.plan;
  }

  async #checkFile(plan: PastPlan, client: HostClient, sessionId: string): Promise<void> {
    const state = await fileStateOf(plan, client, sessionId);
    if (plan !== this.plan) return;
    this.fileState = state;
    this.panel.requestUpdate();
  }
}
