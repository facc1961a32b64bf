import type { ReactiveController, ReactiveElement } from 'lit';
import { hasEffects, type BranchPreview, type BranchTarget } from '../../../host/contract/branches/index.js';
import type { RestoreChoice, RestoreReceipt } from '../../../host/contract/checkpoints/restores.js';
import { ActionController } from '../../foundation/action-controller.js';
import { hostContext } from '../../foundation/contexts.js';
import { scopeOf } from '../../foundation/default-action.js';
import { failureOf, type Failure } from '../../foundation/failure.js';
import { LONG_TIMEOUT_MS, type HostClient } from '../../foundation/host-client.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import { noHost } from '../../foundation/no-host.js';
import { Provided } from '../../foundation/provided.js';
import { leadToSession } from '../../foundation/session-open.js';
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
  failure?: ({ kind: 'loadFailed' | 'sendFailed' | 'openFailed' | 'undoFailed' } & Failure) | undefined;
  /** The restore of an attempt that then failed. Sending again does not repeat it. */
  receipt?: RestoreReceipt | undefined;
}

interface Dialog extends ReactiveElement {
  open: boolean;
  target: BranchTarget;
  readonly preview: BranchPreview | undefined;
}

const UNDO = 'undo';

function needsConfirming({ isRestored, preview }: EditDraft): boolean {
  const { effects, uncarried, lacksInput, approval, answers = [], isRunning, background } = preview;
  const losesSomething = uncarried.length > 0 || lacksInput || approval || answers.some(({ isOnPlan }) => !isOnPlan);
  return Boolean(isRestored || losesSomething || hasEffects(effects) || isRunning || background?.subagents);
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
    return this.#sending.isBusy || this.isUndoing;
  }

  get isUndoing(): boolean {
    return this.#sending.isBusyWith(UNDO);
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
    if (!visit.draft || visit.receipt || needsConfirming(visit.draft)) this.#show(visit);
    else await this.send();
  }

  /** `goAhead` is what a branch from an approval is sent if the person adds nothing. */
  async send(restore?: RestoreChoice, goAhead = ''): Promise<void> {
    const visit = this.current;
    const draft = visit?.draft;
    if (!draft) return;
    await this.#sending.run(async () => {
      visit.failure = undefined;
      visit.failure = await this.#branch(draft, restore, goAhead);
      if (!visit.failure) return this.#close();
      if (restore) await this.#findRestore(visit, draft);
      this.#reopen(visit);
    });
  }

  /** Takes back the restore of an attempt that failed. */
  async undoRestore(): Promise<void> {
    const visit = this.current;
    const restoreId = visit?.receipt?.id;
    if (!visit || restoreId === undefined) return;
    await this.#sending.run(async () => {
      try {
        await this.client?.post('checkpoints/undo', { restoreId }, LONG_TIMEOUT_MS);
        visit.receipt = undefined;
        visit.failure = undefined;
      } catch (error) {
        visit.failure = { kind: 'undoFailed', ...failureOf(error) };
      }
    }, UNDO);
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
      if (!preview) throw noHost('The dialog has neither a preview nor a host.');
      const draft = new EditDraft(visit.mode, visit.target.sessionId, preview);
      await this.#findRestore(visit, draft);
      visit.draft = draft;
    } catch (error) {
      visit.failure = { kind: 'loadFailed', ...failureOf(error) };
    }
  }

  /** A failure, a lost reply or a reload does not say how far an attempt came, so the host is asked. */
  async #findRestore(visit: Visit, draft: EditDraft): Promise<void> {
    const intent = draft.triedIntent;
    if (!intent || !draft.preview.restore) return;
    const reply = await this.client?.get('branches/restored', intent).catch(() => undefined);
    visit.receipt = reply?.receipt;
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
  async #branch(draft: EditDraft, restore: RestoreChoice | undefined, goAhead: string): Promise<Visit['failure']> {
    const { client } = this;
    const request = { ...draft.toRequest(), ...(restore && { restore }) };
    if (draft.isFromApproval && request.text.trim() === '') request.text = goAhead;
    // The new branch says only what the dialog has not.
    const { steering, goesBack } = this.#host.open ? { steering: [], goesBack: false } : draft.preview;
    const dropsFeedback = !this.#host.open && Boolean(request.carriesAnswers);
    if (dropsFeedback) delete request.carriesAnswers;
    let kind: 'sendFailed' | 'openFailed' = 'sendFailed';
    try {
      if (!client) {
        draft.finish(await dispatchAndWait(this.#host, new BranchSubmitEvent(request)));
        return undefined;
      }
      const { sessionId, held, detail } = await client.post('branches/create', request, restore && LONG_TIMEOUT_MS);
      kind = 'openFailed';
      const unsent = { text: request.text, imageCount: request.images.length, steering, dropsFeedback };
      const outcome = { sessionId, held, detail, goesBack, ...unsent };
      await leadToSession(this.#host, new BranchCreatedEvent(outcome));
      draft.finish(!held);
      const notice = scopeOf(this.#host)?.querySelector('branch-notice');
      if (notice) notice.outcome = outcome;
      return undefined;
    } catch (error) {
      return { kind, ...failureOf(error) };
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
