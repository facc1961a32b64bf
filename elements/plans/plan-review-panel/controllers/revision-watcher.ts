import type { ReactiveController, ReactiveElement } from 'lit';
import type { PlanController } from './plan-controller.js';

const INTERVAL_MS = 1000;

/** After a revision of a plan's file was asked for, waits for the agent to write it. */
export class RevisionWatcher implements ReactiveController {
  #isLooking = false;

  /** What the last look found, if that was not the plan on screen. */
  #found: string | undefined;

  constructor(
    private readonly host: ReactiveElement,
    private readonly plan: PlanController,
    private readonly onRevised: () => void,
  ) {
    host.addController(this);
  }

  get #isDue(): boolean {
    return this.host.isConnected && this.plan.awaitsFile;
  }

  hostUpdated(): void {
    if (!this.#isDue) this.#found = undefined;
    if (!this.#isDue || this.#isLooking) return;
    this.#isLooking = true;
    setTimeout(() => void this.#look(), INTERVAL_MS);
  }

  async #look(): Promise<void> {
    const { loaded } = this.plan;
    // A file that is being replaced may be missing for a moment.
    const found = this.#isDue ? await this.plan.readOtherText().catch(() => undefined) : undefined;
    // The agent may write in several steps, so the file has to stay the same for two looks.
    const isSettled = Boolean(found) && found === this.#found;
    this.#found = found;
    this.#isLooking = false;
    if (isSettled && this.#isDue && loaded === this.plan.loaded) this.onRevised();
    this.hostUpdated();
  }
}
