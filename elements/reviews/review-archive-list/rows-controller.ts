import type { ReactiveElement } from 'lit';
import type { Review, ReviewRow } from '../../../host/contract/reviews/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import { CopyController } from '../../foundation/clipboard.js';
import { download, markdownBlob } from '../../foundation/download.js';
import type { Failure } from '../../foundation/failure.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { SessionOpenEvent } from '../../foundation/session-open.js';
import { ReviewDeleteEvent } from '../events.js';
import type { PagesController } from './pages-controller.js';
import type { ReaderController } from './reader-controller.js';

const COMMANDS = ['open', 'expand', 'copy', 'download', 'goToSession', 'print', 'delete'] as const;
export type RowCommand = (typeof COMMANDS)[number];

type Row = Pick<ReviewRow, 'id' | 'sessionId'>;

interface List extends ReactiveElement {
  reviews: Review[] | undefined;
}

/** Carries out what the buttons of a row ask, and holds what that leaves on the row. */
export class RowsController {
  readonly #host: List;
  readonly #pages: PagesController;
  readonly #reader: ReaderController;
  readonly #actions: ActionController;
  readonly #copier: CopyController;
  readonly #expanded = new Map<string, string>();
  #copiedId: string | undefined;

  constructor(host: List, pages: PagesController, reader: ReaderController) {
    this.#host = host;
    this.#pages = pages;
    this.#reader = reader;
    this.#actions = new ActionController(host);
    this.#copier = new CopyController(host);
  }

  stateOf(id: string): { text: string | undefined; copyState: CopyController['state']; failure: Failure | undefined } {
    return {
      text: this.#expanded.get(id),
      copyState: this.#copiedId === id ? this.#copier.state : 'copy',
      failure: COMMANDS.map((command) => this.#actions.failureOf(`${command} ${id}`)).find(Boolean),
    };
  }

  clearFailure(id: string): void {
    for (const command of COMMANDS) this.#actions.clearFailure(`${command} ${id}`);
  }

  /** Resolves to whether it was done. */
  run(command: RowCommand, row: Row): Promise<boolean> {
    return this.#actions.run(() => this.#carryOut(command, row), `${command} ${row.id}`);
  }

  #carryOut(command: RowCommand, { id, sessionId }: Row): Promise<unknown> | undefined {
    switch (command) {
      case 'open':
        return this.#reader.open(this.#pages.archive, id);
      case 'expand':
        return this.#toggleText(id);
      case 'copy':
        return this.#copy(id);
      case 'download':
        return this.#download(id);
      case 'goToSession':
        return dispatchAndWait(this.#host, new SessionOpenEvent({ sessionId }));
      case 'print':
        return this.#pages.client?.post('reviews/print', { id });
      case 'delete':
        return this.#delete(id);
    }
  }

  async #toggleText(id: string): Promise<void> {
    const wasExpanded = this.#expanded.delete(id);
    if (wasExpanded) return;
    const { text } = await this.#pages.archive.read(id);
    this.#expanded.set(id, text);
  }

  async #copy(id: string): Promise<void> {
    await this.#copier.copy(this.#pages.archive.read(id).then(({ text }) => text));
    this.#copiedId = id;
  }

  async #download(id: string): Promise<void> {
    const { archive } = this.#pages;
    const file = (await archive.file(id)) ?? markdownBlob((await archive.read(id)).text);
    download(`review-${id}.${file.type === 'application/pdf' ? 'pdf' : 'md'}`, file);
  }

  async #delete(id: string): Promise<void> {
    await this.#pages.client?.post('reviews/delete', { id });
    await dispatchAndWait(this.#host, new ReviewDeleteEvent({ id }));
    this.#host.reviews = this.#host.reviews?.filter((review) => review.id !== id);
    await this.#pages.refresh();
  }
}
