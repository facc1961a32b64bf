import type { ReactiveElement } from 'lit';
import { forgetBrowserDrafts } from '../../feedback/draft-storage.js';
import { ActionController } from '../../foundation/action-controller.js';
import { focusAfterUpdate } from '../../foundation/focus.js';
import { QueryController } from '../../foundation/query-controller.js';
import { forgetSentRounds } from '../../plans/round-outbox.js';

/** What an open confirmation is about. A session that is listed later is no part of it. */
interface Question {
  /** The id of the text that says what would be deleted. */
  subject: string;
  sessionIds: string[];
  /** The button that asked it. */
  opener: HTMLElement;
}

interface FocusTargets {
  cancelButton: () => HTMLElement | null;
  heading: () => HTMLElement | null;
}

/** Lists what is kept of deleted sessions, and deletes it once the person has confirmed. */
export class GoneSessionsController {
  readonly list: QueryController<'gone-sessions'>;
  readonly deletion: ActionController;
  question: Question | undefined;
  deletedCount = 0;

  readonly #host: ReactiveElement;
  readonly #targets: FocusTargets;

  constructor(host: ReactiveElement, targets: FocusTargets) {
    this.#host = host;
    this.#targets = targets;
    this.list = new QueryController(host, 'gone-sessions', { input: () => ({}) });
    this.deletion = new ActionController(host);
  }

  ask(question: Question): Promise<void> {
    return this.#show(question, this.#targets.cancelButton);
  }

  cancel({ opener }: Question): Promise<void> {
    return this.#show(undefined, () => opener);
  }

  async confirm({ sessionIds }: Question): Promise<void> {
    if (this.deletion.isBusy) return;
    // After a failure too, some may have gone.
    await this.deletion.run(() => this.#delete(sessionIds).finally(() => this.list.refresh()));
    await this.#show(undefined, this.#targets.heading);
  }

  async #delete(sessionIds: string[]): Promise<void> {
    await this.list.client?.post('gone-sessions/delete', { sessionIds });
    this.deletedCount += sessionIds.length;
    forgetSentRounds(sessionIds);
    await forgetBrowserDrafts(sessionIds);
  }

  #show(question: Question | undefined, nextFocus: () => HTMLElement | null): Promise<void> {
    this.question = question;
    this.#host.requestUpdate();
    return focusAfterUpdate(this.#host, nextFocus);
  }
}
