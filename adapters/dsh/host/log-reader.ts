import type { LogEntry, SessionLog } from '../../../host/sessions/log.js';
import { textOf, toLoggedMessage, type UserMessage } from './messages.js';
import { isChild, type SessionEvent, type SessionHeader } from './sessions.js';
import { effectOf, inputOf } from './tool-effects.js';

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
}

/** 0.1 wraps a result in a block. From session format 4 the message is the result. */
interface ToolOutcome {
  toolCallId?: string;
  isError?: boolean;
}

/** Translates DSH's events, each once, into the entries that the host reads. */
export class LogReader implements SessionLog {
  readonly isChildAgent: boolean;
  readonly entries: LogEntry[] = [];
  /** How many events have been read. */
  length = 0;
  readonly #queues = new Map<string, UserMessage[]>();
  /** A turn that fails or is stopped before its first step logs its prompt only in the queue. */
  readonly #claimed = new Map<string, UserMessage>();

  constructor(header: SessionHeader) {
    this.isChildAgent = isChild(header);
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
        this.#splice(data as Splice);
        break;
      case 'step/start':
        // The step logs what it took, and a hook may have replaced a message on purpose.
        this.#claimed.clear();
        break;
      case 'user/message':
        this.entries.push({ ...at, type: 'message', message: toLoggedMessage(data as UserMessage) });
        break;
      case 'assistant/message': {
        const { message } = data as { message: Pick<UserMessage, 'id' | 'content'> };
        this.entries.push({ ...at, type: 'reply', messageId: message.id, text: textOf(message) });
        break;
      }
      case 'plan/mode':
        this.entries.push({ ...at, type: 'plan-mode', isOn: (data as { active: boolean }).active });
        break;
      // The last two are a call made by code that the model ran, logged once it has ended.
      case 'tool/call':
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch': {
        const { name, isError, ...call } = data as ToolCall;
        const callId = call.subCallId ?? call.callId ?? '';
        this.entries.push({ ...at, type: 'tool-call', callId, name, effect: effectOf(name, inputOf(call.arguments)) });
        if (isError) this.entries.push({ ...at, type: 'tool-failure', callId });
        break;
      }
      case 'tool/result': {
        const { message } = data as { message: ToolOutcome & { content: ToolOutcome[] } };
        const { toolCallId: callId, isError } = message.toolCallId === undefined ? (message.content[0] ?? {}) : message;
        if (isError && callId !== undefined) this.entries.push({ ...at, type: 'tool-failure', callId });
      }
    }
  }

  #splice({ target, start, removedCount = 0, inserted, outcome }: Splice): void {
    const queue = this.#queues.get(target) ?? [];
    this.#queues.set(target, queue);
    const removed = queue.splice(start, removedCount, ...inserted);
    if (outcome === undefined) for (const message of removed) this.#claimed.set(message.id, message);
  }
}
