import type { AgentNote } from '../../host/contract/answer.js';
import { readReply } from '../../host/sessions/asking.js';
import type { LogEntry, ToolEffect } from '../../host/sessions/log.js';
import { inputOf } from '../../host/sessions/tool-input.js';
import { align } from './alignment.js';
import { ChatLog } from './chat-log.js';
import { isSaid, type Journal, type Mark, type NewMark, type Said } from './journal.js';
import {
  callsOf,
  isBlankReply,
  isInstruction,
  keyAnsweredAt,
  keyedCallsOf,
  printOf,
  textOf,
  type Printed,
} from './messages.js';
import type { ChatMessage, ChatToolCall, ChatUserMessage } from './types.js';

/** A message of the kit's sending that no turn has taken yet. */
export interface Outgoing {
  id: string;
  message: ChatUserMessage;
  /** Present if the words are the kit's own. */
  summary?: string | undefined;
  model?: string | undefined;
  /** One that is `sending` holds back the others. One that is `sent` has waited too long for its turn to do so. */
  stage: 'queued' | 'sending' | 'sent';
  /** A step of the running turn may take it as a note. */
  joinsTurn?: boolean;
  onTaken?: () => void;
}

export interface SessionOptions {
  id: string;
  /** '' if it has none. */
  folder: string;
  effectOf: (call: ChatToolCall, folder: string) => ToolEffect;
  onEntry: (entry: LogEntry) => void;
}

/** How many messages from the start are no more to change. */
function settledLength(messages: readonly ChatMessage[]): number {
  return messages.findLastIndex((message) => !isBlankReply(message)) + 1;
}

/** Where the messages begin that wait for a turn: the person's last ones, and any context stored after them. */
function startOfWaiting(messages: readonly ChatMessage[]): number {
  const awaitsTurn = (message: ChatMessage): boolean => message.role === 'user' || isBlankReply(message);
  const lastWork = messages.findLastIndex((message) => !awaitsTurn(message) && !isInstruction(message));
  const start = messages.findIndex((message, index) => index > lastWork && awaitsTurn(message));
  return start < 0 ? messages.length : start;
}

/** An application may trim a message, or put words of its own around it. */
function carries(message: ChatMessage, { message: sent, stage }: Outgoing): boolean {
  return stage !== 'queued' && message.role === 'user' && textOf(message).includes(textOf(sent).trim());
}

/** Keeps one session's journal in step with the application's messages, and reads both as the host's log. */
export class ChatSession {
  readonly id: string;
  folder: string;
  /** Oldest first. */
  readonly outbox: Outgoing[] = [];
  log: ChatLog;
  marks: Mark[];
  said: Said[];
  told: Journal['told'];
  model: string | undefined;
  /** The application is in a turn. */
  isRunning = false;
  readonly #options: SessionOptions;
  #messageCount: number;
  #isTurnOpen: boolean;

  constructor(options: SessionOptions, journal: Journal | undefined, messages: readonly ChatMessage[]) {
    this.#options = options;
    this.id = options.id;
    this.folder = options.folder;
    this.marks = [...(journal?.marks ?? [])];
    this.said = this.marks.filter(isSaid);
    this.told = [...(journal?.told ?? [])];
    this.model = journal?.model;
    this.#messageCount = Math.max(journal?.messageCount ?? 0, this.marks.length > 0 ? this.#highestId() : 0);
    this.#isTurnOpen = this.marks.findLast(({ type }) => type === 'turn' || type === 'end')?.type === 'turn';
    this.log = this.#realign(messages);
    this.catchUp(messages);
    // The queue was in the memory of a process that has ended.
    for (const messageId of this.#untaken()) this.add({ type: 'withdrawn', messageId });
  }

  get journal(): Journal {
    return { marks: [...this.marks], told: [...this.told], messageCount: this.#messageCount, model: this.model };
  }

  add(mark: NewMark, message?: ChatMessage, time = Date.now()): void {
    const placed = { ...mark, seq: (this.marks.at(-1)?.seq ?? -1) + 1, time };
    this.marks.push(placed);
    if (placed.type === 'said') this.said.push(placed);
    if (placed.type === 'turn' || placed.type === 'end') this.#isTurnOpen = placed.type === 'turn';
    const entries = this.log.add(placed, message);
    if (this.isRunning || placed.type === 'withdrawn') for (const entry of entries) this.#options.onEntry(entry);
  }

  tell({ summary, text }: AgentNote, id: string = crypto.randomUUID()): void {
    this.told.push({ id, summary, text });
  }

  /** Has the running agent act on a note: in its next step or, if none comes, in a turn of its own. */
  prompt({ id, summary, text }: Journal['told'][number]): void {
    this.outbox.push({ id, summary, message: { role: 'user', content: text }, stage: 'queued', joinsTurn: true });
  }

  /** A step begins, and can take what would otherwise need a turn. */
  takePrompts(): void {
    for (const outgoing of this.outbox.filter(({ joinsTurn, stage }) => joinsTurn && stage === 'queued')) {
      this.outbox.splice(this.outbox.indexOf(outgoing), 1);
      this.tell({ summary: outgoing.summary ?? '', text: textOf(outgoing.message) }, outgoing.id);
    }
  }

  /** Puts the notes that were waiting into the conversation. */
  takeNotes(): void {
    for (const note of this.told.splice(0)) this.add({ type: 'note', ...note });
  }

  /** Reads what was said outside any turn that the kit was told of: before it was added, or before a crash. */
  catchUp(messages: readonly ChatMessage[]): void {
    this.#follow(messages);
    // Nobody knows when it happened, and a time that is made up must be the same at each reading.
    const time = this.marks.at(-1)?.time ?? 0;
    const add = (mark: NewMark): void => this.add(mark, undefined, time);
    const endTurn = (): void => {
      if (this.#isTurnOpen) add({ type: 'end', isComplete: this.#endsWork(messages) });
    };
    let isOwnTurn = this.#isTurnOpen;
    for (const message of messages.slice(this.said.length, startOfWaiting(messages))) {
      if (message.role === 'user' && (isOwnTurn || !this.#isTurnOpen || this.said.at(-1)?.role !== 'user')) {
        endTurn();
        add({ type: 'turn', number: this.#nextTurn() });
        isOwnTurn = false;
      }
      this.#take(message, time);
      for (const call of keyedCallsOf(message))
        add({
          type: 'call',
          callId: call.id,
          name: call.function?.name ?? '',
          effect: this.#options.effectOf(call, this.folder),
        });
      const { answers } = readReply(message.role === 'tool' ? inputOf(textOf(message)) : undefined);
      if (answers.length > 0)
        add({ type: 'result', callId: keyAnsweredAt(messages, this.said.length - 1), outcome: 'done', answers });
    }
    endTurn();
  }

  moveTo(folder: string, messages: readonly ChatMessage[] | undefined): void {
    if (folder === this.folder) return;
    this.folder = folder;
    if (messages) this.log = this.#realign(messages);
  }

  /** Returns the turn's number. `messages` is undefined if they cannot be read. */
  beginTurn(messages: readonly ChatMessage[] | undefined): number {
    const number = this.#nextTurn();
    this.isRunning = true;
    this.add({ type: 'turn', number });
    if (messages) this.read(messages);
    return number;
  }

  /** Reads what has been said in the running turn. */
  read(messages: readonly ChatMessage[], end = settledLength(messages)): void {
    this.#follow(messages);
    for (const message of messages.slice(this.said.length, end)) this.#take(message);
  }

  /** `messages` is undefined if they could not be read. A message that no step saw is left to the next turn. */
  endTurn(messages: readonly ChatMessage[] | undefined, wasCutShort: boolean): void {
    if (messages) this.read(messages, startOfWaiting(messages));
    this.takeNotes();
    this.add({ type: 'end', isComplete: !wasCutShort && this.#endsWork(messages ?? []) });
    this.isRunning = false;
  }

  /** The id and summary that each message which is not yet read will have. */
  foresee(unread: readonly ChatMessage[]): Pick<Said, 'id' | 'summary'>[] {
    const waiting = [...this.outbox];
    return unread.map((message, index) => this.#name(message, waiting, this.#messageCount + index + 1));
  }

  #name(message: ChatMessage, outbox: Outgoing[], count: number): Pick<Outgoing, 'id' | 'summary' | 'onTaken'> {
    const place = outbox.findIndex((outgoing) => carries(message, outgoing));
    return (place < 0 ? undefined : outbox.splice(place, 1)[0]) ?? { id: `m${count}` };
  }

  #take(message: ChatMessage, time?: number): void {
    const { id, summary, onTaken } = this.#name(message, this.outbox, ++this.#messageCount);
    this.add({ type: 'said', id, ...printOf(message), ...(summary !== undefined && { summary }) }, message, time);
    onTaken?.();
  }

  /** Whether the last thing that was read is a reply that calls no tool. */
  #endsWork(messages: readonly ChatMessage[]): boolean {
    const last = messages[this.said.findLastIndex((said) => !isInstruction(said))];
    return last?.role === 'assistant' && callsOf(last).length === 0;
  }

  #nextTurn(): number {
    return (this.marks.findLast((mark) => mark.type === 'turn')?.number ?? 0) + 1;
  }

  /** For a journal that has lost its count to damage. */
  #highestId(): number {
    return this.said.reduce((highest, { id }) => Math.max(highest, Number(/^m(\d+)$/.exec(id)?.[1] ?? 0)), 0);
  }

  #untaken(): Set<string> {
    const queued = new Set<string>();
    for (const mark of this.marks) {
      if (mark.type === 'queued') queued.add(mark.messageId);
      else if (mark.type === 'withdrawn') queued.delete(mark.messageId);
      else if (mark.type === 'said') queued.delete(mark.id);
    }
    return queued;
  }

  #follow(messages: readonly ChatMessage[]): void {
    const isKept = ({ print }: Said, index: number): boolean => {
      const message = messages[index];
      return message !== undefined && printOf(message).print === print;
    };
    if (!this.said.every(isKept)) this.log = this.#realign(messages);
  }

  /**
   * Moves the marks to where their messages now are. Turns stay, with their numbers, even once their messages are gone,
   * since what they did to the files has not gone. The log is a new one, because the host reads each entry only once.
   */
  #realign(messages: readonly ChatMessage[]): ChatLog {
    const prints = messages.map(printOf);
    const places = align(this.said, prints);
    // Other words of the person's, with nothing after them that is known, begin another turn.
    const lastSame = places.findLastIndex((place, index) => this.said[place]?.print === prints[index]?.print);
    const renewed = prints.findIndex(({ role }, index) => index > lastSame && role === 'user' && !this.isRunning);
    const indexes = new Map<Mark | undefined, number>();
    for (const [index, place] of places.entries()) {
      if (place >= 0 && (renewed < 0 || index < renewed)) indexes.set(this.said[place], index);
    }

    const log = new ChatLog(this.id, this.folder);
    const marks: Mark[] = [];
    const lastTurnSeq = this.marks.findLast(({ type }) => type === 'turn')?.seq ?? -1;
    let next = 0;
    let keepsNotes = true;
    for (const mark of this.marks) {
      const index = indexes.get(mark) ?? -1;
      // A note goes with the message that it follows. One that came with the person's is about all that went before.
      if (mark.type === 'said') keepsNotes = index >= 0 || (mark.role === 'user' && next > 0);
      if (mark.type === 'note' && !keepsNotes) continue;
      // The person has spoken since any earlier turn.
      if (mark.type === 'call' && mark.seq > lastTurnSeq) log.recallQuestion(mark);
      if (mark.type !== 'said') {
        marks.push(mark);
        log.add(mark);
      }
      for (; mark.type === 'said' && next <= index; next++) {
        const { seq, time, type } = mark;
        const known = next === index ? mark : { seq, time, type, id: `m${++this.#messageCount}` };
        const said = { ...known, ...(prints[next] as Printed) };
        marks.push(said);
        log.add(said, messages[next]);
      }
    }
    this.marks = marks;
    this.said = marks.filter(isSaid);
    return log;
  }
}
