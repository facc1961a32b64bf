import type { LogEntry, SessionLog } from '../../../../host/sessions/log.js';
import { ASK_TOOL, isPlanReview, questionEnd, questionsIn, wasTurnedAway } from './logged-questions.js';
import { textOf, toLoggedMessage, type Block, type UserMessage } from '../seams/messages.js';
import { eventsOf, isChild, type Session, type SessionEvent, type SessionHeader } from '../seams/sessions.js';
import { effectOf, inputOf, PROGRAM_TOOL, type Caller } from '../seams/tool-effects.js';

interface Splice {
  target: string;
  start: number;
  removedCount?: number;
  inserted: UserMessage[];
  /** Present when the removed messages were withdrawn, not claimed by a step. */
  outcome?: string;
}

interface ToolCall {
  callId?: string;
  subCallId?: string;
  name: string;
  arguments: unknown;
  isError?: boolean;
  content?: Block[];
}

/** 0.1 wraps a result in a block. From session format 4 the message is the result. */
interface ToolOutcome {
  toolCallId?: string;
  isError?: boolean;
  content?: Block[];
}

type Place = Pick<LogEntry, 'seq' | 'time'>;

/** Translates DSH's events, each once, into the entries that the host reads. */
export class LogReader implements SessionLog, Caller {
  static readonly #known = new WeakMap<Session, LogReader>();

  /** The reader of a loaded session, as far as it has come. */
  static of(session: Session): LogReader {
    const reader = LogReader.#known.get(session) ?? new LogReader(session.header);
    LogReader.#known.set(session, reader);
    return reader;
  }

  /** Taking a session's events copies its log, so that is done only to catch up. */
  static caughtUp(session: Session): LogReader {
    const reader = LogReader.of(session);
    return reader.length === session.seq ? reader : reader.catchUp(eventsOf(session));
  }

  readonly isChildAgent: boolean;
  readonly project: string;
  readonly entries: LogEntry[] = [];
  /** Of every prompt that was ever queued. */
  readonly requestIds = new Set<string>();
  /** How many events have been read. */
  length = 0;
  readonly #queues = new Map<string, UserMessage[]>();
  /** A turn that fails or is stopped before its first step logs its prompt only in the queue. */
  #claimed = new Map<string, UserMessage>();
  /** What the present step took, as it was sent. DSH logs a reference to a session as its bare name. */
  #taken = new Map<string, UserMessage>();
  readonly #askCalls = new Set<string>();
  /** The calls of programs that reach outside, while they have no result: they may yet be turned away. */
  readonly #reachingCalls = new Set<string>();
  #hasReachedOut = false;

  constructor(header: SessionHeader) {
    this.isChildAgent = isChild(header);
    this.project = header.cwd ?? '';
  }

  get hasReachedOut(): boolean {
    return this.#hasReachedOut || this.#reachingCalls.size > 0;
  }

  /** `events` is the whole log. */
  catchUp(events: readonly SessionEvent[]): this {
    for (const event of events.slice(this.length)) this.append(event);
    return this;
  }

  /** Takes the log's next event. */
  append(event: SessionEvent): void {
    this.length++;
    this.#read(event);
  }

  #read({ type, seq, time, data, surfaceOp = 'append' }: SessionEvent): void {
    // Compaction and pruning log replacements of earlier messages.
    if (surfaceOp !== 'append') return;
    const at = { seq, time };
    switch (type) {
      case 'turn/start':
        this.entries.push({ ...at, type: 'turn-start', turn: (data as { turn: number }).turn });
        break;
      case 'turn/end':
        for (const message of this.#claimed.values())
          this.entries.push({ ...at, type: 'message', message: toLoggedMessage(message) });
        this.#claimed.clear();
        this.entries.push({
          ...at,
          type: 'turn-end',
          isComplete: (data as { reason: { kind: string } }).reason.kind === 'completed',
        });
        break;
      case 'agent/inbox/spliced':
        this.#splice(at, data as Splice);
        break;
      case 'step/start':
        [this.#taken, this.#claimed] = [this.#claimed, new Map<string, UserMessage>()];
        break;
      case 'user/message': {
        const message = toLoggedMessage(this.#taken.get((data as UserMessage).id) ?? (data as UserMessage));
        this.entries.push({ ...at, type: 'message', message });
        const { callId } = (data as UserMessage).source;
        if (message.author === 'answer' && callId)
          this.entries.push({ ...at, type: 'question-end', callId, ...questionEnd(message.text) });
        break;
      }
      case 'assistant/message': {
        const { message } = data as {
          message: { id: string; content: (Block & { id: string } & Partial<ToolCall>)[] };
        };
        this.entries.push({ ...at, type: 'reply', messageId: message.id, text: textOf(message) });
        for (const block of message.content) if (block.type === 'tool-call') this.#noteQuestion(at, block.id, block);
        break;
      }
      case 'tool/code-dispatch-start':
      case 'tool/ptc-dispatch-start':
        // A program that calls a tool has begun, even if it then fails with that call's refusal.
        this.#hasReachedOut = this.hasReachedOut;
        this.#noteQuestion(at, (data as ToolCall).subCallId ?? '', data as ToolCall);
        break;
      case 'command/run': {
        const { name, args = '' } = data as { name: string; args?: string };
        const text = args.trim().replace(/^(?:edit\s+|resume$)/i, '');
        if (name === 'goal' && !/^(?:pause|clear|edit)?$/i.test(args.trim()))
          this.entries.push({ ...at, type: 'goal', text });
        break;
      }
      case 'plan/mode':
        this.entries.push({ ...at, type: 'plan-mode', isOn: (data as { active: boolean }).active });
        break;
      // The last two are a call made by code that the model ran, logged once it has ended.
      case 'tool/call':
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch': {
        const { name, subCallId, callId = subCallId ?? '', ...call } = data as ToolCall;
        const effect = effectOf(name, inputOf(call.arguments), this);
        if (name === PROGRAM_TOOL && effect.kind !== 'none') this.#reachingCalls.add(callId);
        this.entries.push({ ...at, type: 'tool-call', callId, name, effect });
        if (subCallId !== undefined) this.#noteOutcome(at, { ...call, toolCallId: callId });
        break;
      }
      case 'tool/result': {
        const { message } = data as { message: ToolOutcome };
        this.#noteOutcome(at, message.toolCallId === undefined ? (message.content?.[0] ?? {}) : message);
      }
    }
  }

  #noteQuestion(at: Place, callId: string, call: Partial<ToolCall>): void {
    if (call.name !== ASK_TOOL) return;
    const questions = questionsIn(call.arguments);
    this.#askCalls.add(callId);
    this.entries.push({
      ...at,
      type: 'question',
      callId,
      questions: questions.map(({ id, question, header, options }) => ({
        id,
        text: question,
        details: JSON.stringify([header, options]),
      })),
      isPlanReview: isPlanReview(questions),
    });
  }

  #noteOutcome(at: Place, { toolCallId: callId = '', isError, content = [] }: ToolOutcome): void {
    const didRun = !isError || !wasTurnedAway(textOf({ content }));
    if (isError) this.entries.push({ ...at, type: 'tool-failure', callId, didRun });
    if (this.#reachingCalls.delete(callId) && didRun) this.#hasReachedOut = true;
    if (this.#askCalls.delete(callId))
      this.entries.push({ ...at, type: 'question-end', callId, ...questionEnd(textOf({ content }), isError) });
  }

  #splice(at: Place, { target, start, removedCount = 0, inserted, outcome }: Splice): void {
    const queue = this.#queues.get(target) ?? [];
    this.#queues.set(target, queue);
    const removed = queue.splice(start, removedCount, ...inserted);
    for (const message of removed) {
      if (outcome === undefined) this.#claimed.set(message.id, message);
      else this.entries.push({ ...at, type: 'withdrawn', messageId: message.id });
    }
    for (const { id, source } of inserted) {
      if (source.rpcId !== undefined) this.requestIds.add(source.rpcId);
      // Later 0.2 puts back what a turn took if it ends before its step. The message belongs to the turn that runs it.
      this.#claimed.delete(id);
      this.entries.push({ ...at, type: 'queued', messageId: id });
    }
  }
}
