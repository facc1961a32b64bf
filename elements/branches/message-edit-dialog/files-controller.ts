import type { ReactiveElement } from 'lit';
import type { RestoreChoice } from '../../../host/contract/checkpoints/restores.js';
import type { RestoreList } from '../../checkpoints/restore-list/restore-list.js';

/** Why the dialog's list of files keeps the message from being sent. */
export type FilesWait = 'reading' | 'busy';

/** Keeps sending in step with the list of files: what is restored is what was shown and ticked. */
export class FilesController {
  readonly #host: ReactiveElement;
  /** The list and its target when a preview last arrived. */
  #shown: { list: RestoreList; target: string } | undefined;

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  get choice(): RestoreChoice | undefined {
    return this.#list?.choice;
  }

  get hasFailed(): boolean {
    return this.#list?.failure !== undefined;
  }

  /** A list that is read again while an agent works does not hold up a person who has ticked nothing. */
  get wait(): FilesWait | undefined {
    const list = this.#list;
    if (!list) return undefined;
    if (list.choice && list.isBusy) return 'busy';
    const wasShown = this.#shown?.list === list && this.#shown.target === JSON.stringify(list.target);
    return list.isSettled || (wasShown && !list.choice) ? undefined : 'reading';
  }

  readonly onChoice = (): void => {
    const list = this.#list;
    if (list?.isSettled) this.#shown = { list, target: JSON.stringify(list.target) };
    this.#host.requestUpdate();
  };

  /** Waits for a list that is being read. Resolves to false if it then holds something that the person must see first. */
  async allowsSending(): Promise<boolean> {
    await this.#host.updateComplete;
    if (this.wait !== 'reading') return this.wait === undefined;
    const list = this.#list;
    await list?.settled();
    return list === this.#list && !this.choice && !this.hasFailed;
  }

  async refresh(): Promise<void> {
    await this.#list?.refresh();
  }

  get #list(): RestoreList | null {
    return this.#host.shadowRoot?.querySelector('restore-list') ?? null;
  }
}
