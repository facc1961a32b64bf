import { html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { dismissRestore, isRestoreDismissed } from '../../checkpoints/dismissed-restores.js';
import type { RestoreOfferEvent } from '../../checkpoints/events.js';
import { restoresIn } from '../../checkpoints/receipts.js';
import { Travels } from '../../checkpoints/travels.js';
import { ownFailure } from '../../foundation/failure.js';
import { QueryController } from '../../foundation/query-controller.js';
import type { FeaturesController } from '../features-controller.js';
import { overhear } from '../overhear.js';

/** The dock's cards about the project's files: the offer of a branch's, and the undo of a restore. */
export class FilesController implements ReactiveController {
  readonly #travels = new Travels();
  readonly #branches: QueryController<'branches'>;
  readonly #restores: QueryController<'checkpoints/restores'>;

  /** The branch to compare the files with, and the one on screen when that was decided. */
  #arrival: { sessionId: string; fromSessionId: string | undefined } | undefined;
  #isOfferShown = false;

  /** That a restore was undone is news only to the one who saw its card. */
  #seenRestoreId: string | undefined;

  constructor(
    private readonly host: ReactiveElement & { sessionId: string },
    private readonly features: FeaturesController,
    private readonly isRunning: () => boolean,
  ) {
    this.#branches = new QueryController(host, 'branches', {
      input: () => (features.isOn('checkpoints') ? features.inputFor('branches', host.sessionId) : undefined),
    });
    this.#restores = new QueryController(host, 'checkpoints/restores', {
      input: () => features.inputFor('checkpoints', host.sessionId),
    });
    overhear(host, 'branch-created', ({ detail }) => this.#travels.made(detail.sessionId));
    overhear(host, 'branch-select', ({ detail }) => this.#travels.paged(detail.sessionId));
    overhear(host, 'restore-done', () => {
      this.#travels.settle(host.sessionId);
      host.requestUpdate();
    });
    host.addController(this);
  }

  get hasOffer(): boolean {
    return this.#isOfferShown && this.#arrival?.fromSessionId !== undefined;
  }

  hostUpdate(): void {
    const { sessionId } = this.host;
    const relatives = this.#branches.value?.points.flatMap(({ sessions }) => sessions);
    const from = relatives && this.#travels.arrive(sessionId, relatives);
    if (relatives && this.isRunning()) this.#travels.settle(sessionId);
    this.#arrival = { sessionId, fromSessionId: this.isRunning() ? undefined : from };
    if (!this.#arrival.fromSessionId) this.#isOfferShown = false;
    const last = restoresIn(this.#restores.value?.restores ?? []).at(-1);
    if (last && !last.isUndone) this.#seenRestoreId = last.id;
  }

  render(): TemplateResult | typeof nothing {
    return this.features.isOn('checkpoints') ? html`${this.#renderOffer()} ${this.#renderUndo()}` : nothing;
  }

  #renderOffer(): TemplateResult | typeof nothing {
    const { sessionId, fromSessionId } = this.#arrival ?? {};
    if (!sessionId || !fromSessionId) return nothing;
    const onOffer = ({ detail }: RestoreOfferEvent): void => {
      this.#isOfferShown = detail.isShown;
      this.host.requestUpdate();
    };
    return html`
      <restore-offer
        .target=${guard([sessionId, fromSessionId], () => ({ kind: 'branch', sessionId, fromSessionId }))}
        @restore-offer=${onOffer}
        @restore-close=${() => this.#travels.decline(sessionId)}
      ></restore-offer>
    `;
  }

  #renderUndo(): TemplateResult | typeof nothing {
    const id = restoresIn(this.#restores.value?.restores ?? []).at(-1)?.id;
    const isDue = id ? id === this.#seenRestoreId && !isRestoreDismissed(id) : ownFailure(this.#restores.failure);
    if (!isDue) return nothing;
    return html`
      <restore-notice
        .sessionId=${this.host.sessionId}
        @restore-close=${() => id && dismissRestore(id)}
      ></restore-notice>
    `;
  }
}
