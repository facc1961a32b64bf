import type { ReactiveElement } from 'lit';
import type { DamageKind } from '../../host/contract/observer/index.js';
import { ActionController } from '../foundation/action-controller.js';
import type { Failure } from '../foundation/failure.js';
import type { QueryController } from '../foundation/query-controller.js';
import { ObserverResumeEvent } from './events.js';

/** The query whose reply holds the pause. */
type PauseQuery = Pick<QueryController<'observer'>, 'refresh' | 'send'>;

/** Ends a pause that damage has caused. */
export class PauseController {
  readonly #host: ReactiveElement;
  readonly #query: PauseQuery;
  readonly #nextFocus: () => HTMLElement | null;
  readonly #action: ActionController;

  /** `nextFocus` gives what takes the focus from a button that has gone. */
  constructor(host: ReactiveElement, query: PauseQuery, nextFocus: () => HTMLElement | null) {
    this.#host = host;
    this.#query = query;
    this.#nextFocus = nextFocus;
    this.#action = new ActionController(host);
  }

  get failure(): Failure | undefined {
    return this.#action.failure;
  }

  /** With no `kind`, it only reads again. */
  async press({ detail, currentTarget }: MouseEvent, kind: DamageKind | undefined): Promise<void> {
    // The second half of a double click would answer the next pause unread.
    if (detail > 1) return;
    await this.#action.run(() => (kind ? this.#resume(kind) : this.#query.refresh()));
    await this.#host.updateComplete;
    if (!(currentTarget as HTMLElement).isConnected) this.#nextFocus()?.focus();
  }

  async #resume(kind: DamageKind): Promise<void> {
    await this.#query.send('observer/resume', { kind });
    this.#host.dispatchEvent(new ObserverResumeEvent(kind));
  }
}
