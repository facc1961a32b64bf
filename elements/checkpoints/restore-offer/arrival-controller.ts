import type { ReactiveController, ReactiveElement } from 'lit';
import type { RestoreTarget } from '../../../host/contract/checkpoints/restores.js';
import { overhear } from '../../foundation/overhear.js';
import { QueryController } from '../../foundation/query-controller.js';
import { Travels } from '../travels.js';

/** Follows an element's `sessionId` from branch to branch of a chat, and says whose files to compare. */
export class ArrivalController implements ReactiveController {
  /** Undefined while there is nothing to offer. */
  target: RestoreTarget | undefined;

  readonly #travels = new Travels();
  readonly #branches: QueryController<'branches'>;
  readonly #session: QueryController<'chat/session'>;
  /** The session whose restore was asked for last. A page may show two. */
  #restoring: string | undefined;

  constructor(private readonly host: ReactiveElement & { sessionId: string; target: RestoreTarget | undefined }) {
    const input = (): { sessionId: string } | undefined =>
      host.sessionId && !host.target ? { sessionId: host.sessionId } : undefined;
    this.#branches = new QueryController(host, 'branches', { input });
    this.#session = new QueryController(host, 'chat/session', { input });
    overhear(host, 'branch-created', ({ detail }) => this.#travels.made(detail.sessionId));
    overhear(host, 'branch-select', ({ detail }) => this.#travels.paged(detail.sessionId));
    overhear(host, 'restore-request', ({ detail }) => (this.#restoring = detail.sessionId));
    overhear(host, 'restore-done', () => {
      this.#travels.settle(this.#restoring ?? host.sessionId);
      this.#restoring = undefined;
      host.requestUpdate();
    });
    host.addController(this);
  }

  decline(): void {
    this.#travels.decline(this.host.sessionId);
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    const { sessionId } = this.host;
    const isRunning = this.#session.value?.isRunning ?? false;
    const relatives = this.#branches.value?.points.flatMap(({ sessions }) => sessions);
    const fromSessionId = relatives && this.#travels.arrive(sessionId, relatives);
    if (relatives && isRunning) this.#travels.settle(sessionId);
    this.target = fromSessionId && !isRunning ? { kind: 'branch', sessionId, fromSessionId } : undefined;
  }
}
