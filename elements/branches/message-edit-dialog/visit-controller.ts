import type { ReactiveController, ReactiveElement } from 'lit';
import { hasEffects, type BranchPreview, type BranchTarget } from '../../../host/contract/branches/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import { hostContext } from '../../foundation/contexts.js';
import { failureOf } from '../../foundation/failure.js';
import type { HostClient } from '../../foundation/host-client.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { Provided } from '../../foundation/provided.js';
import { BranchCreatedEvent, BranchSubmitEvent } from '../events.js';
import { EditDraft, type Mode } from './edit-draft.js';

/** One use of the dialog, from the click to the branch. */
export interface Visit {
  mode: Mode;
  target: BranchTarget;
  /** Where the message came from: the host, or the `preview` property as JSON. */
  origin: HostClient | string | undefined;
  thumbnails: Map<number, string>;
  draft?: EditDraft;
  failure?: { kind: 'loadFailed' | 'sendFailed' | 'openFailed'; reason: string } | undefined;
}

interface Dialog extends ReactiveElement {
  open: boolean;
  target: BranchTarget;
  readonly preview: BranchPreview | undefined;
}

function needsConfirming({ isRestored, preview }: EditDraft): boolean {
  return isRestored || hasEffects(preview.effects) || preview.uncarried.length > 0;
}

/** Reads the message to redo, holds its draft, and makes the branch. */
export class VisitController implements ReactiveController {
  current: Visit | undefined;

  readonly #host: Dialog;
  readonly #provided: Provided<typeof hostContext>;
  readonly #sending: ActionController;

  constructor(host: Dialog) {
    this.#host = host;
    this.#provided = new Provided(host, hostContext);
    this.#sending = new ActionController(host);
    host.addController(this);
  }

  /** The host, unless `preview` stands in its place. */
  get client(): HostClient | undefined {
    return this.#host.preview ? undefined : this.#provided.value;
  }

  get isSending(): boolean {
    return this.#sending.isBusy;
  }

  hostConnected(): void {
    addEventListener('pagehide', this.#keepDraft);
  }

  hostDisconnected(): void {
    removeEventListener('pagehide', this.#keepDraft);
  }

  hostUpdate(): void {
    const { open, target } = this.#host;
    if (!open) return;
    if (this.current?.target !== target) void this.open('edit', target);
    else if (this.current.origin !== this.#origin) void this.open(this.current.mode, target);
  }

  async open(mode: Mode, target: BranchTarget): Promise<void> {
    if (this.isSending) return;
    const visit = this.#begin(mode, target);
    this.#host.open = true;
    await this.#load(visit);
    this.#show(visit);
  }

  /** Sends the message again unseen, unless the person must know something first. */
  async retry(target: BranchTarget): Promise<void> {
    if (this.isSending) return;
    const visit = this.#begin('retry', target);
    await this.#load(visit);
    if (visit !== this.current) return;
    if (!visit.draft || needsConfirming(visit.draft)) this.#show(visit);
    else await this.send();
  }

  async send(): Promise<void> {
    const visit = this.current;
    const draft = visit?.draft;
    if (!draft) return;
    await this.#sending.run(async () => {
      visit.failure = undefined;
      visit.failure = await this.#branch(draft);
      if (visit.failure) this.#reopen(visit);
      else this.#close();
    });
  }

  /** The person closed the dialog. */
  end(): void {
    this.#keepDraft();
    this.current = undefined;
  }

  /** Another tab with the same message open may have stored its own words, or sent them and cleared the place. */
  readonly #keepDraft = (): void => this.current?.draft?.keep();

  get #origin(): Visit['origin'] {
    return this.#host.preview ? JSON.stringify(this.#host.preview) : this.client;
  }

  #begin(mode: Mode, target: BranchTarget): Visit {
    this.current = { mode, target, origin: this.#origin, thumbnails: new Map() };
    this.#host.target = target;
    this.#host.requestUpdate();
    return this.current;
  }

  async #load(visit: Visit): Promise<void> {
    try {
      const preview = this.#host.preview ?? (await this.client?.post('branches/preview', visit.target));
      if (!preview) throw new Error('The dialog has neither a preview nor a host.');
      visit.draft = new EditDraft(visit.mode, visit.target.sessionId, preview);
    } catch (error) {
      visit.failure = { kind: 'loadFailed', reason: failureOf(error).message };
    }
  }

  #show(visit: Visit): void {
    if (visit !== this.current) return;
    this.#host.open = true;
    this.#host.requestUpdate();
    void this.#loadThumbnails(visit);
  }

  /** An image that cannot be shown is still listed by name, and sent. */
  async #loadThumbnails({ target, draft, thumbnails }: Visit): Promise<void> {
    const { client } = this;
    if (!client || !draft) return;
    const { messageId, images } = draft.preview;
    const load = async (index: number): Promise<void> => {
      const query = { sessionId: target.sessionId, messageId, index: String(index) };
      const { mediaType, data } = await client.get('branches/image', query);
      thumbnails.set(index, `data:${mediaType};base64,${data}`);
      this.#host.requestUpdate();
    };
    await Promise.allSettled([...images.keys()].filter((index) => !thumbnails.has(index)).map(load));
  }

  /** Resolves to the step that failed, if one did. */
  async #branch(draft: EditDraft): Promise<Visit['failure']> {
    const { client } = this;
    const request = draft.toRequest();
    // The new branch says only what the dialog has not.
    const { steering, goesBack } = this.#host.open ? { steering: [], goesBack: false } : draft.preview;
    let kind: 'sendFailed' | 'openFailed' = 'sendFailed';
    try {
      if (!client) {
        draft.finish(await dispatchAndWait(this.#host, new BranchSubmitEvent(request)));
        return undefined;
      }
      const { sessionId, held } = await client.post('branches/create', request);
      kind = 'openFailed';
      const outcome = { sessionId, held, text: request.text, imageCount: request.images.length, steering, goesBack };
      await dispatchAndWait(this.#host, new BranchCreatedEvent(outcome));
      draft.finish(!held);
      return undefined;
    } catch (error) {
      return { kind, reason: failureOf(error).message };
    }
  }

  /** Even if the person closed the dialog meanwhile. */
  #reopen(visit: Visit): void {
    this.current = visit;
    this.#host.target = visit.target;
    this.#show(visit);
  }

  #close(): void {
    this.#host.open = false;
    this.current = undefined;
  }
}
