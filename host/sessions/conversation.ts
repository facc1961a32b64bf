import type { Answer } from '../contract/answer.js';
import { KitError } from '../contract/errors.js';
import { isContinuation } from './continuation.js';
import type { LogEntry, LoggedMessage, LoggedQuestion, QuestionEnd, SessionLog, ToolEffect } from './log.js';

export type MessageKind = 'typed' | 'continuation' | 'answer' | 'kit' | 'injected';

/** `kind` is the one classification of a message. */
export interface Message extends Omit<LoggedMessage, 'author'> {
  kind: MessageKind;
  seq: number;
  inPlanMode: boolean;
}

export interface ToolUse {
  seq: number;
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
  /** What was answered, unless it was too long for the log. */
  answers: Answer[];
}

/** The person's approval of a plan. A runtime's own plan mode gives one with no {@link Ask}. */
export interface Approval {
  turn: Turn;
  /** Where the answer was logged. */
  seq: number;
  time: number;
}

export interface PlanAnswer extends Approval {
  isApproval: boolean;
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
  /** Its messages could as well be another turn's, so the person cannot know which turn they choose by them. */
  isGuessed?: boolean;
  messages: Message[];
  /** What the agent said in each step. */
  replies: { id: string; seq: number; text: string }[];
  toolUses: ToolUse[];
}

/** Whether the person sent a message from the composer, or as feedback. An answer to a question is apart. */
export function isByPerson({ kind }: Message): boolean {
  return kind === 'typed' || kind === 'continuation';
}

/** Whether the kit started a turn, as it does to ask for a review. */
export function isKitTurn({ messages }: Turn): boolean {
  return messages[0]?.kind === 'kit' && !messages.some(isByPerson);
}

/** Call it before a restore or a fork goes back to a turn. */
export function requireCertain({ isGuessed }: Turn): void {
  if (!isGuessed) return;
  const en =
    'Repeated messages were removed from this conversation, so it is not certain which turn this is. Choose another turn.';
  const zh = '此对话中有重复的消息被删除，无法确定这是哪一轮。请选择另一轮。';
  throw new KitError('NOT_FOUND', en, { words: { en, zh } });
}

type EntryOf<Type> = Extract<LogEntry, { type: Type }>;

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
  /** By the id of its request, the message that each prompt became. */
  readonly prompts = new Map<string, string>();
  readonly asks: Ask[] = [];
  /** Oldest first. */
  readonly approvals: Approval[] = [];
  /** Where the person answered a plan in any way, oldest first. */
  readonly planAnswers: PlanAnswer[] = [];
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
    switch (entry.type) {
      case 'queued':
        this.queued.set(entry.messageId, entry.seq);
        if (entry.requestId) this.prompts.set(entry.requestId, entry.messageId);
        return;
      case 'withdrawn':
        this.queued.delete(entry.messageId);
        return;
      case 'plan-mode':
        this.#inPlanMode = entry.isOn;
        if (!entry.isOn) this.last.goAhead = entry.seq;
        break;
      case 'goal':
        this.last.goAhead = entry.seq;
        if (entry.text) this.request = { id: '', text: entry.text, seq: entry.seq };
        break;
      case 'turn-start':
        this.#startTurn(entry);
    }
    this.last.entry = entry.seq;
    const turn = this.turns.at(-1);
    if (turn) this.#addToTurn(turn, entry);
  }

  #startTurn({ turn: number, seq, time }: EntryOf<'turn-start'>): void {
    const place = { number, index: this.turns.length, endSeq: seq, endedAt: time };
    const turn: Turn = { hasEnded: false, isComplete: false, replies: [], messages: [], toolUses: [], ...place };
    this.turns.push(turn);
    this.#byNumber.set(number, turn);
  }

  #addToTurn(turn: Turn, entry: LogEntry): void {
    if (!turn.hasEnded) {
      turn.endSeq = entry.seq;
      turn.endedAt = entry.time;
    }
    switch (entry.type) {
      case 'turn-end':
        turn.hasEnded = true;
        turn.isComplete = entry.isComplete;
        break;
      case 'guess':
        turn.isGuessed = true;
        break;
      case 'message':
        this.#addMessage(turn, entry);
        break;
      case 'question': {
        const { callId, seq, questions, isPlanReview } = entry;
        this.asks.push({ callId, seq, turn, questions, isPlanReview, answeredIds: [], answers: [] });
        break;
      }
      case 'question-end':
        this.#endAsk(entry);
        break;
      case 'approval':
        this.approvals.push({ turn, seq: entry.seq, time: entry.time });
        this.planAnswers.push({ turn, seq: entry.seq, time: entry.time, isApproval: true });
        break;
      case 'plan-feedback':
        this.planAnswers.push({ turn, seq: entry.seq, time: entry.time, isApproval: false });
        break;
      case 'reply':
        this.last.reply = entry.seq;
        turn.replies.push({ id: entry.messageId, seq: entry.seq, text: entry.text });
        this.#byMessage.set(entry.messageId, turn);
        break;
      case 'tool-call':
        turn.toolUses.push({
          seq: entry.seq,
          callId: entry.callId,
          name: entry.name,
          effect: entry.effect,
          failed: false,
        });
        break;
      case 'tool-failure': {
        // From the end, because some providers use a call's id again in each step.
        const use = turn.toolUses.findLast(({ callId }) => callId === entry.callId);
        if (!use) break;
        use.failed = true;
        if (!entry.didRun) use.effect = { kind: 'none' };
      }
    }
  }

  #addMessage(turn: Turn, { message: logged, seq }: EntryOf<'message'>): void {
    const { id, text, images, attachments, timeZone, command, summary } = logged;
    const message = {
      id,
      text,
      images,
      attachments,
      timeZone,
      command,
      summary,
      kind: classify(logged),
      seq,
      inPlanMode: this.#inPlanMode,
    };
    turn.messages.push(message);
    this.#byMessage.set(id, turn);
    if (message.kind === 'typed') this.request = message;
    // Words typed before a question cannot be an answer to it, however late a step takes them.
    const sentAt = this.queued.get(id) ?? seq;
    this.queued.delete(id);
    if (isByPerson(message) && !logged.mayBeInjected) this.last.goAhead = Math.max(this.last.goAhead, sentAt);
  }

  #endAsk({ callId, end, answeredIds, answers = [], staysOpen = false, seq, time }: EntryOf<'question-end'>): void {
    const ask = this.asks.findLast((other) => other.callId === callId);
    if (!ask) return;
    Object.assign(ask, { end, endSeq: seq, answeredIds, answers, staysOpen });
    if (ask.isPlanReview || (end !== 'answered' && answeredIds.length === 0)) return;
    this.last.answer = seq;
    this.answeredAt = time;
  }
}
