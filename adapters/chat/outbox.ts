import { problemOf } from '../../host/contract/wording/problems.js';
import type { Storage } from '../../host/storage/collection.js';
import type { Application } from './application.js';
import { printOf } from './messages.js';
import type { SessionPool } from './session-pool.js';
import type { ChatSession, Outgoing } from './session.js';

/** How long a message that the application has accepted may take to start its turn, before the next is sent. */
const TURN_START_MS = 30_000;
const NOT_SENT = { en: 'A waiting message was not sent', zh: '有一条等待中的消息未能发送' };

export interface OutboxOptions {
  application: Application;
  pool: SessionPool;
  /** Also while a turn is only starting. */
  isBusy: (sessionId: string) => boolean;
  report: Storage['report'];
}

/** Hands the application the kit's messages, one at a time and only between turns. */
export class Outbox {
  #isClosed = false;

  constructor(private readonly options: OutboxOptions) {}

  /** Resolves once the message waits behind a turn, or the application has it. It replaces a waiting one of its id. */
  async post(sessionId: string, outgoing: Omit<Outgoing, 'stage'>, requestId?: string): Promise<void> {
    const { pool } = this.options;
    const queued: Outgoing = { ...outgoing, stage: 'queued' };
    const session = await pool.open(sessionId, ({ session: opened }) => {
      const earlier = opened.outbox.findIndex(({ id }) => id === queued.id);
      if (earlier >= 0) opened.outbox.splice(earlier, 1);
      opened.outbox.push(queued);
      const { id: messageId, message, summary } = queued;
      const own = summary === undefined ? undefined : { print: printOf(message).print, summary };
      opened.add({ type: 'queued', messageId, requestId, own });
      return opened;
    });
    await pool.save(session);
    if (this.#nextOf(session) === queued) await this.#send(session, queued);
  }

  /** Sends what is next, once the application has had a moment to note that its turn is over. */
  resume(session: ChatSession): void {
    if (session.outbox.length === 0) return;
    setTimeout(() => {
      const next = this.#nextOf(session);
      if (!next) return;
      this.#send(session, next).catch((error: unknown) => {
        this.options.report(problemOf(NOT_SENT, error), 'chat send');
      });
    });
  }

  close(): void {
    this.#isClosed = true;
  }

  #nextOf({ id, outbox }: ChatSession): Outgoing | undefined {
    const next = outbox.find(({ stage }) => stage !== 'sent');
    return next?.stage === 'queued' && !this.#isClosed && !this.options.isBusy(id) ? next : undefined;
  }

  #awaitTurn(session: ChatSession, outgoing: Outgoing): void {
    const giveUp = (): void => {
      outgoing.stage = 'sent';
      this.resume(session);
    };
    const timer = setTimeout(giveUp, TURN_START_MS).unref();
    outgoing.onTaken = () => clearTimeout(timer);
  }

  async #send(session: ChatSession, outgoing: Outgoing): Promise<void> {
    const { application, pool } = this.options;
    const { id: messageId, message, model } = outgoing;
    const taken = new Promise<void>((resolve) => (outgoing.onTaken = resolve));
    outgoing.stage = 'sending';
    try {
      // The function may last as long as the turn. If that fails, the message was delivered all the same.
      const sent = application.call('send', session.id, structuredClone(message), model === undefined ? {} : { model });
      await Promise.race([taken, sent]);
      if (session.outbox.includes(outgoing)) this.#awaitTurn(session, outgoing);
    } catch (error) {
      const place = session.outbox.indexOf(outgoing);
      if (place < 0) return;
      session.outbox.splice(place, 1);
      session.add({ type: 'withdrawn', messageId });
      await pool.save(session);
      throw error;
    } finally {
      this.resume(session);
    }
  }
}
