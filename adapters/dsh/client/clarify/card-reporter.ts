import type { HostClient } from '../../../../elements/foundation/host-client.js';
import type { QuestionCard } from '../../../../host/contract/clarify/index.js';
import { areaOf } from '../seams/conversation-area.js';
import { answersOn, QUESTION_CARD } from '../seams/question-card.js';

const ANSWER_CONTROL = '[role="radio"], [role="checkbox"], input, textarea';

/** Keeps the host told of what is on this page's question card, so that "Use defaults" keeps it, from wherever it comes. */
export class CardReporter {
  readonly #client: HostClient;
  /** Not `randomUUID`, which a page on plain HTTP lacks. */
  readonly #pageId = crypto.getRandomValues(new Uint32Array(4)).join('-');
  /** The keys of the cards on which the person has chosen or typed something. */
  readonly #usedCards = new Set<string | null>();
  readonly #reportedSessions = new Set<string>();
  /** By session, the latest report that has yet to be sent. */
  readonly #unsent = new Map<string, QuestionCard>();
  #isSending = false;

  constructor(client: HostClient) {
    this.#client = client;
  }

  /** The session's card, if one is on screen and anything is known of it. */
  read(sessionId: string): QuestionCard | undefined {
    return this.#read(areaOf(sessionId).querySelector(QUESTION_CARD));
  }

  #read(card: Element | null): QuestionCard | undefined {
    if (!card?.isConnected) return undefined;
    const answers = answersOn(card);
    if (!answers && !this.#usedCards.has(card.getAttribute('data-question-key'))) return undefined;
    return { pageId: this.#pageId, answers: answers ?? null };
  }

  /** Reports each change while the page shows this session. Returns a function that stops. */
  watch(sessionId: string): () => void {
    const onUse = (event: Event): void => {
      // The path, since the target may have left the page by now.
      const path = event.composedPath().filter((node) => node instanceof Element);
      const card = path.find((element) => element.matches(QUESTION_CARD));
      if (!card || !areaOf(sessionId).contains(card)) return;
      if (path.some((element) => element.matches(ANSWER_CONTROL)))
        this.#usedCards.add(card.getAttribute('data-question-key'));
      // After React has rendered the change.
      queueMicrotask(() => this.#report(sessionId, this.#read(card)));
    };
    const watching = new AbortController();
    for (const type of ['click', 'input']) document.addEventListener(type, onUse, { signal: watching.signal });
    return () => watching.abort();
  }

  /** For a page that is closing: answers that no page shows any more must not be sent in the person's name. */
  withdraw(): void {
    this.#unsent.clear();
    for (const sessionId of this.#reportedSessions) void this.#post(sessionId, { pageId: this.#pageId, answers: [] });
  }

  #report(sessionId: string, card: QuestionCard | undefined): void {
    if (!card) return;
    this.#reportedSessions.add(sessionId);
    this.#unsent.set(sessionId, card);
    if (!this.#isSending) void this.#sendAll();
  }

  /** One at a time, so that an older report cannot overtake a newer one. */
  async #sendAll(): Promise<void> {
    this.#isSending = true;
    for (const [sessionId, card] of this.#unsent) {
      this.#unsent.delete(sessionId);
      const wasTaken = await this.#post(sessionId, card);
      // An answer may be too long to report. The host must still know that there is one.
      if (!wasTaken) await this.#post(sessionId, { ...card, answers: null });
    }
    this.#isSending = false;
  }

  #post(sessionId: string, card: QuestionCard): Promise<boolean> {
    return this.#client.post('clarify/card', { sessionId, card }).then(
      () => true,
      () => false,
    );
  }
}
