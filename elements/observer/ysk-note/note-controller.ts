import type { ReactiveController, ReactiveElement } from 'lit';
import {
  FEEDBACK_MS,
  stageAfter,
  type Note,
  type NoteAction,
  type NoteStage,
  type NoteView,
  type ObserverFailure,
  type ObserverSession,
} from '../../../host/contract/observer/index.js';
import { ActionController } from '../../foundation/action-controller.js';
import { ownFailure, type Failure } from '../../foundation/failure.js';
import { dispatchAndWait } from '../../foundation/kit-event.js';
import type { Language } from '../../foundation/language.js';
import { QueryController } from '../../foundation/query-controller.js';
import { chatText } from '../chat-text.js';
import { NoteActionEvent, NoteChatEvent } from '../events.js';
import { observerStrings } from '../strings.js';

interface NoteElement extends ReactiveElement {
  readonly sessionId: string;
  readonly note: Note | undefined;
  readonly hasDraft: boolean;
  stage: NoteStage | 'closed';
}

/** Whether a stage is one line that closes by itself. */
export function isBrief(stage: NoteStage): boolean {
  return stage === 'asked' || stage === 'known';
}

/** Follows the host's open note, or else the element's `note`, and carries out what the person does with it. */
export class NoteController implements ReactiveController {
  /** Whether "Chat in main session" was refused for the composer's draft. */
  isChatRefused = false;

  readonly #host: NoteElement;
  readonly #language: () => Language;
  readonly #session: QueryController<'observer', Pick<ObserverSession, 'view' | 'failure'>>;
  readonly #status: QueryController<'status'>;
  readonly #action: ActionController;
  /** The id of the element's `note`, once it has been expanded. */
  #expandedId: string | undefined;
  /** Names the note and stage on screen. */
  #step = '';
  #lastShownStep = '';
  #hasLapsed = false;
  /** The session whose hidden composer took a note's quote. */
  #quotedIn: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: NoteElement, language: () => Language) {
    this.#host = host;
    this.#language = language;
    this.#session = new QueryController(host, 'observer', {
      input: () => (host.sessionId ? { sessionId: host.sessionId, language: language() } : undefined),
      given: () => host.note && { view: this.#viewOf(host.note) },
    });
    this.#status = new QueryController(host, 'status', {
      input: () => this.#session.client && {},
      topic: 'settings',
    });
    this.#action = new ActionController(host, { scope: () => `${host.sessionId} ${this.#openView?.note.id ?? ''}` });
    host.addController(this);
  }

  get view(): NoteView | undefined {
    return this.#hasLapsed ? undefined : this.#openView;
  }

  get failure(): Failure | undefined {
    return this.#action.failure;
  }

  get readFailure(): Failure | undefined {
    return ownFailure(this.#session.failure);
  }

  /** The observer's last failure, which may be why a note has no explanation. */
  get modelFailure(): ObserverFailure | undefined {
    return this.#session.value?.failure;
  }

  get isQuoteOutOfSight(): boolean {
    return this.#quotedIn === this.#host.sessionId;
  }

  forgetQuote(): void {
    this.#quotedIn = undefined;
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    if (!this.#host.hasDraft) this.isChatRefused = false;
    if (this.#expandedId !== this.#host.note?.id) this.#expandedId = undefined;
    const view = this.#openView;
    const step = view ? `${view.note.id} ${view.stage}` : '';
    if (step === this.#step) return;
    this.#step = step;
    this.#hasLapsed = false;
    this.isChatRefused = false;
    // A change of language reads the same note again, and its failure outlasts that.
    if (view && step !== this.#lastShownStep) this.#action.clearFailure();
    if (view) this.#lastShownStep = step;
    clearTimeout(this.#timer);
    if (view && isBrief(view.stage)) this.#timer = setTimeout(() => this.#lapse(), view.closesIn ?? FEEDBACK_MS);
  }

  refresh(): Promise<void> {
    return this.#session.refresh();
  }

  async act(view: NoteView, action: NoteAction): Promise<void> {
    // Taken now, since the element may show another session once a listener has finished.
    const { client } = this.#session;
    const request = { sessionId: this.#host.sessionId, language: this.#language(), noteId: view.note.id, action };
    await this.#action.run(async (isCurrent) => {
      if (action === 'chat' && !(await this.#insert(view.note))) return;
      if (client) {
        const { accepted } = await client.post('observer/act', request);
        if (isCurrent()) void this.refresh();
        if (!accepted) return;
      } else if (isCurrent()) this.#advance(view, action);
      this.#host.dispatchEvent(new NoteActionEvent(view.note, action));
    });
  }

  get #openView(): NoteView | undefined {
    return this.#status.value?.off.observer ? undefined : this.#session.value?.view;
  }

  #viewOf(note: Note): NoteView | undefined {
    const { stage } = this.#host;
    return stage === 'closed' ? undefined : { note, stage, wasExpanded: this.#expandedId === note.id };
  }

  #lapse(): void {
    this.#hasLapsed = true;
    this.#host.requestUpdate();
    // A newer note takes its place, and the host announces nothing when time runs out.
    if (this.#openView?.newer) void this.refresh();
  }

  /** Resolves to whether the note is in the composer. */
  async #insert(note: Note): Promise<boolean> {
    this.isChatRefused = this.#host.hasDraft;
    if (this.isChatRefused) return false;
    const text = chatText(note, observerStrings[this.#language()].chatLead);
    const { sessionId } = this.#host;
    const event = new NoteChatEvent(note, text);
    const isInserted = await dispatchAndWait(this.#host, event);
    if (isInserted && event.isOutOfSight) {
      this.#quotedIn = sessionId;
      setTimeout(() => this.forgetQuote(), FEEDBACK_MS);
    }
    return isInserted;
  }

  #advance(view: NoteView, action: NoteAction): void {
    this.#host.stage = stageAfter(view, action, Boolean(view.note.explanation)) ?? this.#host.stage;
    if (action === 'expand' || view.stage === 'explained') this.#expandedId = view.note.id;
  }
}
