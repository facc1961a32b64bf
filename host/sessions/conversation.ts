import { isContinuation } from './continuation.js';
import type { LogEntry, LoggedMessage, LoggedQuestion, QuestionEnd, SessionLog, ToolEffect } from './log.js';

export type MessageKind = 'typed' | 'continuation' | 'answer' | 'kit' | 'injected';

export interface Message extends LoggedMessage {
  kind: MessageKind;
  seq: number;
  inPlanMode: boolean;
}

export interface ToolUse {
  callId: string;
  name: string;
  effect: ToolEffect;
  failed: boolean;
}

/** One call that asks the person something. */
export interface Ask {
  callId: string;
  /** Calls of one step share it. */
  seq: number;
  turn: Turn;
  questions: LoggedQuestion[];
  isPlanReview: boolean;
  end?: QuestionEnd;
  endSeq?: number;
  /** It has timed out, and its card can still be answered. */
  staysOpen?: boolean;
  /** The questions that have an answer, which may be only some. */
  answeredIds: string[];
}

export interface Turn {
  /** Counted from 1. A branch goes on counting from its cut. */
  number: number;
  /** Its place in {@link Conversation.turns}. */
  index: number;
  /** A runtime may never log the end of a turn that was stopped. */
  hasEnded: boolean;
  /** Where and when it ended or else how far it has come. */
  endSeq: number;
  endedAt: number;
  /** It ended by itself, and was neither stopped nor cut short by an error. */
  isComplete: boolean;
  messages: Message[];
  /** What the agent said in each step. */
  replies: { seq: number; text: string }[];
  toolUses: ToolUse[];
}

/** Whether the kit started a turn, as it does to ask for a review. */
export function isKitTurn({ messages }: Turn): boolean {
  return messages[0]?.kind === 'kit' && !messages.some(({ author }) => author === 'person');
}

function classify({ author, text, images, attachments }: LoggedMessage): MessageKind {
  if (author !== 'person') return author === 'runtime' ? 'injected' : author;
  return images.length + attachments.length === 0 && isContinuation(text) ? 'continuation' : 'typed';
}

/** A session's log as turns. Each entry is read once, however often the conversation is asked for. */
export class Conversation {
  static readonly #known = new WeakMap<SessionLog, Conversation>();

  static of(log: SessionLog): Conversation {
    const conversation = Conversation.#known.get(log) ?? new Conversation(log.isChildAgent, log.project);
    Conversation.#known.set(log, conversation);
    for (const entry of log.entries.slice(conversation.#read)) conversation.#add(entry);
    conversation.#read = log.entries.length;
    return conversation;
  }

  readonly turns: Turn[] = [];
  /** By id, where each message that waits for a step to take it was sent. */
  readonly queued = new Map<string, number>();
  readonly asks: Ask[] = [];
  /** The last message in which the person asked for something. */
  request: Pick<Message, 'id' | 'text' | 'seq'> | undefined;
  /** Where things last happened, or -1. A go-ahead is the sending of a message or goal, or leaving plan mode. */
  readonly last = { entry: -1, reply: -1, goAhead: -1, answer: -1 };
  /** The time of `last.answer`. */
  answeredAt = 0;
  readonly #byMessage = new Map<string, Turn>();
  readonly #byNumber = new Map<number, Turn>();
  #read = 0;
  #inPlanMode = false;

  private constructor(
    readonly isChildAgent: boolean,
    readonly project: string,
  ) {}

  turn(number: number): Turn | undefined {
    return this.#byNumber.get(number);
  }

  /** The turn that holds a message to or from the agent. */
  turnOf(messageId: string): Turn | undefined {
    return this.#byMessage.get(messageId);
  }

  #add(entry: LogEntry): void {
    if (entry.type === 'queued' || entry.type === 'withdrawn') {
      if (entry.type === 'queued') this.queued.set(entry.messageId, entry.seq);
      else this.queued.delete(entry.messageId);
      return;
    }
    this.last.entry = entry.seq;
    if (entry.type === 'plan-mode') {
      this.#inPlanMode = entry.isOn;
      if (!entry.isOn) this.last.goAhead = entry.seq;
    }
    if (entry.type === 'goal') {
      this.last.goAhead = entry.seq;
      if (entry.text) this.request = { id: '', text: entry.text, seq: entry.seq };
    }
    if (entry.type === 'turn-start') {
      const place = { number: entry.turn, index: this.turns.length, endSeq: entry.seq, endedAt: entry.time };
      const started: Turn = { ...place, hasEnded: false, isComplete: false, replies: [], messages: [], toolUses: [] };
      this.turns.push(started);
      this.#byNumber.set(started.number, started);
    }
    const turn = this.turns.at(-1);
    if (!turn) return;
    if (!turn.hasEnded) [turn.endSeq, turn.endedAt] = [entry.seq, entry.time];
    switch (entry.type) {
      case 'turn-end':
        turn.hasEnded = true;
        turn.isComplete = entry.isComplete;
        break;
      case 'message': {
        const message = {
          ...entry.message,
          kind: classify(entry.message),
          seq: entry.seq,
          inPlanMode: this.#inPlanMode,
        };
        turn.messages.push(message);
        this.#byMessage.set(message.id, turn);
        if (message.kind === 'typed') this.request = message;
        // Words typed before a question cannot be an answer to it, however late a step takes them.
        const sentAt = this.queued.get(message.id) ?? entry.seq;
        this.queued.delete(message.id);
        if (message.author === 'person') this.last.goAhead = Math.max(this.last.goAhead, sentAt);
        break;
      }
      case 'question':
        this.asks.push({
          callId: entry.callId,
          seq: entry.seq,
          turn,
          questions: entry.questions,
          answeredIds: [],
          isPlanReview: entry.isPlanReview,
        });
        break;
      case 'question-end': {
        const ask = this.asks.findLast(({ callId }) => callId === entry.callId);
        if (!ask) break;
        const { end, answeredIds, staysOpen = false } = entry;
        Object.assign(ask, { end, endSeq: entry.seq, answeredIds, staysOpen });
        if (!ask.isPlanReview && (end === 'answered' || answeredIds.length > 0)) {
          this.last.answer = entry.seq;
          this.answeredAt = entry.time;
        }
        break;
      }
      case 'reply':
        this.last.reply = entry.seq;
        turn.replies.push({ seq: entry.seq, text: entry.text });
        this.#byMessage.set(entry.messageId, turn);
        break;
      case 'tool-call':
        turn.toolUses.push({ callId: entry.callId, name: entry.name, effect: entry.effect, failed: false });
        break;
      case 'tool-failure': {
        // From the end, because some providers use a call's id again in each step.
        const use = turn.toolUses.findLast(({ callId }) => callId === entry.callId);
        if (use) Object.assign(use, { failed: true }, !entry.didRun && { effect: { kind: 'none' } });
      }
    }
  }
}
