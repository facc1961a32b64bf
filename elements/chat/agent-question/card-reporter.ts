import type { ReactiveController, ReactiveElement } from 'lit';
import type { QuestionCard } from '../../../host/contract/clarify/index.js';
import { newId } from '../../feedback/new-id.js';
import type { HostClient } from '../../foundation/host-client.js';
import { isGiven, type AnswerDraft } from './answer-draft.js';

interface Report {
  client: HostClient;
  sessionId: string;
  card: QuestionCard;
}

async function post({ client, sessionId, card }: Report): Promise<void> {
  try {
    await client.post('clarify/card', { sessionId, card });
  } catch {
    // An answer may be too long to report. The host must still know that there is one.
    if (card.answers?.length) await client.post('clarify/card', { sessionId, card: { ...card, answers: null } });
  }
}

/** Keeps the host told of the answers that were begun, so that "Use defaults" keeps them, wherever it is pressed. */
export class CardReporter implements ReactiveController {
  readonly #pageId = newId();
  #last: Report | undefined;
  #sending: Promise<unknown> = Promise.resolve();

  constructor(
    host: ReactiveElement,
    private readonly shown: () => { client: HostClient | undefined; draft: AnswerDraft | undefined },
  ) {
    host.addController(this);
  }

  get card(): QuestionCard | undefined {
    const { draft } = this.shown();
    if (!draft?.answers.some(isGiven)) return undefined;
    const answers = draft.answers.map(({ selected, custom = '' }, index) => {
      return { question: draft.ask.questions[index]?.question ?? '', selected, custom };
    });
    return { pageId: this.#pageId, answers };
  }

  hostConnected(): void {
    addEventListener('pagehide', this.#withdraw);
  }

  hostDisconnected(): void {
    removeEventListener('pagehide', this.#withdraw);
    this.#withdraw();
  }

  hostUpdated(): void {
    const { card } = this;
    const { client, draft } = this.shown();
    if (!card || draft?.sessionId !== this.#last?.sessionId) this.#withdraw();
    if (!card || !client || !draft || JSON.stringify(card) === JSON.stringify(this.#last?.card)) return;
    const report = { client, sessionId: draft.sessionId, card };
    this.#last = report;
    this.#send(report, () => report === this.#last);
  }

  /** Answers that no page shows any more must not be sent in the person's name. */
  readonly #withdraw = (): void => {
    if (this.#last) this.#send({ ...this.#last, card: { pageId: this.#pageId, answers: [] } }, () => true);
    this.#last = undefined;
  };

  /** One at a time, so that an older report cannot overtake a newer one. */
  #send(report: Report, isWanted: () => boolean): void {
    this.#sending = this.#sending.then(() => (isWanted() ? post(report) : undefined)).catch(() => undefined);
  }
}
