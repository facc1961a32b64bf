import { html, nothing, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { dismissRestore, isRestoreDismissed } from '../../checkpoints/dismissed-restores.js';
import { restoresIn } from '../../checkpoints/receipts.js';
import { ownFailure } from '../../foundation/failure.js';
import { QueryController } from '../../foundation/query-controller.js';
import type { FeaturesController } from '../features-controller.js';

/** The dock's card for the undo of a restore. */
export class UndoController implements ReactiveController {
  readonly #restores: QueryController<'checkpoints/restores'>;

  /** That a restore was undone is news only to the one who saw its card. */
  #seenRestoreId: string | undefined;

  constructor(
    private readonly host: ReactiveElement & { sessionId: string },
    features: FeaturesController,
  ) {
    this.#restores = new QueryController(host, 'checkpoints/restores', {
      input: () => features.inputFor('checkpoints', host.sessionId),
    });
    host.addController(this);
  }

  hostUpdate(): void {
    const last = restoresIn(this.#restores.value?.restores ?? []).at(-1);
    if (last && !last.isUndone) this.#seenRestoreId = last.id;
  }

  render(): TemplateResult | typeof nothing {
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
