import type { AgentNote } from '../../host/contract/answer.js';
import { readReply } from '../../host/sessions/asking.js';
import { Conversation } from '../../host/sessions/conversation.js';
import type { LogEntry, ToolEffect } from '../../host/sessions/log.js';
import { inputOf } from '../../host/sessions/tool-input.js';
import { forEachInSlices, Slices } from '../../host/storage/slices.js';
import { goesOn } from './alignment.js';
import { ChatLog } from './chat-log.js';
import type { Copy } from './copies.js';
import { isSaid, type Journal, type Mark, type NewMark, type Said } from './journal.js';
import { callsOf, isBlankReply, isInstruction, keyAnsweredAt, keyedCallsOf, textOf } from './messages.js';
import { Realignment } from './realignment.js';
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

const isWork = (message: ChatMessage): boolean =>
  message.role !== 'user' && !isInstruction(message) && !isBlankReply(message);

/**
 * Where the messages begin that wait for a turn: the person's last ones, any context stored after them, and the empty
 * reply that the turn is to fill. An empty reply that the person has spoken after is over.
 */
function startOfWaiting(messages: readonly ChatMessage[]): number {
  const lastPrompt = messages.findLastIndex(({ role }) => role === 'user');
  const last = messages.findLastIndex((message, at) => isWork(message) || (at < lastPrompt && isBlankReply(message)));
  const start = messages.findIndex((message, at) => at > last && !isInstruction(message));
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
  /** As they were last read. The first of them are those of `said`. */
  messages: readonly Copy[] = [];
  /** How often messages were found dropped, or put in among the others. */
  shiftCount = 0;
  /** The application is in a turn. */
  isRunning = false;
  readonly #options: SessionOptions;
  /** By print, the summary of each message of the kit's own that was ever queued. */
  readonly #ownWords = new Map<string, string>();
  #messageCount: number;
  #isTurnOpen: boolean;
  /** A user message that is read now is one that started the turn, and the kit did not start it. */
  #isOpening = false;
  /** The last step found an empty reply that was still to be filled. */
  #awaitsWords = false;

  static async load(
    options: SessionOptions,
    journal: Journal | undefined,
    messages: readonly Copy[],
  ): Promise<ChatSession> {
    const session = new ChatSession(options, journal);
    await session.#realign(messages, options.folder);
    await session.catchUp();
    // The queue was in the memory of a process that has ended.
    for (const messageId of session.#untaken()) session.add({ type: 'withdrawn', messageId });
    return session;
  }

  private constructor(options: SessionOptions, journal: Journal | undefined) {
    this.#options = options;
    this.id = options.id;
    this.folder = options.folder;
    this.log = new ChatLog(this.id, this.folder);
    this.marks = journal?.marks ?? [];
    this.said = this.marks.filter(isSaid);
    this.told = [...(journal?.told ?? [])];
    this.model = journal?.model;
    this.#messageCount = journal?.messageCount || this.#highestId();
    this.#isTurnOpen = this.marks.findLast(({ type }) => type === 'turn' || type === 'end')?.type === 'turn';
    for (const mark of this.marks) this.#noteOwnWords(mark);
  }

  get journal(): Journal {
    return { marks: [...this.marks], told: [...this.told], messageCount: this.#messageCount, model: this.model };
  }

  add(mark: NewMark, message?: ChatMessage, time = Date.now()): void {
    // An object that begins with a spread gets a shape of its own in V8, and every pass over the marks would be slow.
    const placed = { seq: (this.marks.at(-1)?.seq ?? -1) + 1, time, ...mark };
    this.marks.push(placed);
    if (placed.type === 'said') this.said.push(placed);
    if (placed.type === 'turn' || placed.type === 'end') this.#isTurnOpen = placed.type === 'turn';
    if (placed.type === 'turn') this.#isOpening = true;
    this.#noteOwnWords(placed);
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

  /** Takes a new reading of the messages, and finds the known ones in it. Never call two of these methods at once. */
  async follow(messages: readonly Copy[], folder = this.folder): Promise<void> {
    if (folder === this.folder && goesOn(this.said, messages)) {
      this.messages = messages;
      return;
    }
    const { said } = this;
    await this.#realign(messages, folder);
    if (said.some(({ id }, index) => id !== this.said[index]?.id)) this.shiftCount++;
  }

  /** Reads what was said outside any turn that the kit was told of: before it was added, or before a crash. */
  async catchUp(): Promise<void> {
    const { messages } = this;
    // Nobody knows when it happened, and a time that is made up must be the same at each reading.
    const time = this.marks.at(-1)?.time ?? 0;
    const add = (mark: NewMark): void => this.add(mark, undefined, time);
    const endTurn = (): void => {
      if (this.#isTurnOpen) add({ type: 'end', isComplete: this.#endsWork() });
    };
    let isOwnTurn = this.#isTurnOpen;
    const startsTurn = ({ role, isInjected }: Copy): boolean => {
      const previous = this.said.at(-1)?.role;
      if (role !== 'user' || (isInjected && this.#isTurnOpen && previous === 'tool')) return false;
      return isOwnTurn || !this.#isTurnOpen || previous !== 'user';
    };
    await forEachInSlices(messages.slice(this.said.length, startOfWaiting(messages)), (message) => {
      if (startsTurn(message)) {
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
      // The host would otherwise read all of it at once.
      Conversation.of(this.log);
    });
    endTurn();
  }

  /** Returns the turn's number. */
  async beginTurn(): Promise<number> {
    const number = this.#nextTurn();
    this.isRunning = true;
    this.add({ type: 'turn', number });
    await this.read();
    return number;
  }

  /** Reads what has been said in the running turn. */
  async read(): Promise<void> {
    const end = settledLength(this.messages);
    this.#awaitsWords = end < this.messages.length;
    await this.#takeUntil(end);
  }

  /** `isRead` is false if the last messages could not be read. One that no step saw is left to the next turn. */
  async endTurn({ isRead, wasCutShort }: { isRead: boolean; wasCutShort: boolean }): Promise<void> {
    const { messages } = this;
    const from = Math.max(this.said.length, messages.findLastIndex(isWork));
    const next = messages.findIndex(({ role }, index) => index >= from && role === 'user');
    if (isRead) await this.#takeUntil(next < 0 ? messages.length : next);
    this.takeNotes();
    const wasLeftEmpty = this.#awaitsWords && !isWork(this.#lastSpoken ?? { role: 'user' });
    this.add({ type: 'end', isComplete: isRead && !wasCutShort && !wasLeftEmpty && this.#endsWork() });
    this.isRunning = false;
  }

  /** The id and summary that each message which is not yet read will have. */
  foresee(): Pick<Said, 'id' | 'summary'>[] {
    const waiting = [...this.outbox];
    const unread = this.messages.slice(this.said.length);
    return unread.map((message, index) => this.#claim(message, waiting) ?? this.#name(message, index + 1));
  }

  /** Takes out of the outbox what the message carries. */
  #claim(message: ChatMessage, outbox: Outgoing[]): Outgoing | undefined {
    const place = outbox.findIndex((outgoing) => carries(message, outgoing));
    return place < 0 ? undefined : outbox.splice(place, 1)[0];
  }

  /** For the message that comes `ahead` places after the last one that was counted. */
  #name({ print }: Copy, ahead: number): Pick<Said, 'id' | 'summary'> {
    return { id: `m${this.#messageCount + ahead}`, summary: this.#ownWords.get(print) };
  }

  #noteOwnWords(mark: Mark): void {
    if (mark.type === 'queued' && mark.own) this.#ownWords.set(mark.own.print, mark.own.summary);
  }

  async #takeUntil(end: number): Promise<void> {
    const unread = this.messages.slice(this.said.length, end);
    const own = this.outbox.filter(({ summary }) => summary !== undefined);
    if (own.some((outgoing) => unread.some((message) => carries(message, outgoing)))) this.#isOpening = false;
    await forEachInSlices(unread, (message) => this.#take(message));
  }

  #take(message: Copy, time?: number): void {
    const { role, print } = message;
    const sent = this.#claim(message, this.outbox);
    const { id, summary } = sent ?? this.#name(message, 1);
    const origin = sent ? undefined : this.#originOf(message);
    this.#messageCount++;
    if (role === 'assistant') this.#isOpening = false;
    this.add({ type: 'said', id, role, print, summary, origin }, message, time);
    sent?.onTaken?.();
  }

  /** Applications store pictures from tools, reminders and summaries as user messages, and few say so. */
  #originOf({ role, isInjected }: Copy): Said['origin'] {
    if (isInjected) return 'application';
    return role === 'user' && !this.#isOpening ? 'unknown' : undefined;
  }

  get #lastSpoken(): Copy | undefined {
    return this.messages[this.said.findLastIndex((said) => !isInstruction(said))];
  }

  /** Whether the last thing that was read is a reply that calls no tool. */
  #endsWork(): boolean {
    const last = this.#lastSpoken;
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

  /** The session stays as it is until all is moved. A tool call that ends meanwhile adds a mark, which is moved too. */
  async #realign(messages: readonly Copy[], folder: string): Promise<void> {
    const { marks, said, isRunning } = this;
    const log = new ChatLog(this.id, folder);
    const slices = new Slices();
    const moved = new Realignment({ marks, said, messages, isRunning, log, newId: () => `m${++this.#messageCount}` });
    for (const steps = moved.steps(); !steps.next().done;) {
      const pause = slices.pause();
      if (!pause) continue;
      // The host would otherwise read all of it at once.
      Conversation.of(log);
      await pause;
    }
    this.marks = moved.marks;
    this.said = moved.said;
    this.messages = messages;
    this.folder = folder;
    this.log = log;
  }
}
