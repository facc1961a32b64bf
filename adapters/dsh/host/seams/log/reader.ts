import type { Happening, LogEntry, LoggedMessage, SessionLog } from '../../../../../host/sessions/log.js';
import { textOf, toLoggedMessage, type Message, type UserMessage } from '../messages.js';
import {
  heldEvents,
  isChild,
  type Session,
  type SessionEvent,
  type SessionHeader,
  type SessionSnapshot,
} from '../sessions.js';
import { LoggedCalls, type LoggedCall, type LoggedResult } from './calls.js';
import { LoggedCommands } from './commands.js';
import { LoggedInbox, type Splice } from './inbox.js';
import { LoggedSettings } from './settings.js';

interface StepPlace {
  turn: number;
  step: number;
}

type ToolMessage = LoggedResult & { toolCallId?: string };

/** The text of a `/goal` that sets the agent to work, or '' for one that lets it go on. */
function goalIn({ name, args = '' }: { name: string; args?: string }): Happening[] {
  const words = args.trim();
  if (name !== 'goal' || /^(?:pause|clear|edit)?$/i.test(words)) return [];
  return [{ type: 'goal', text: words.replace(/^(?:edit\s+|resume$)/i, '') }];
}

/** The one reader of DSH's events. It reads each once, into the entries that the host knows and what seams need. */
export class LogReader implements SessionLog {
  /** By a loaded session, or by the events of a stored one, so a reader lasts as long as what it has read. */
  static readonly #known = new WeakMap<object, LogReader>();

  static #for(key: object, header: SessionHeader): LogReader {
    const reader = LogReader.#known.get(key) ?? new LogReader(header);
    LogReader.#known.set(key, reader);
    return reader;
  }

  /**
   * The reader of a loaded session, up to date, or undefined until `readLog` has fetched what it lacks.
   * Taking a session's events copies its log, which is spared when `newest` is the only one not yet read.
   */
  static ifRead(session: Session, newest?: SessionEvent): LogReader | undefined {
    const reader = LogReader.#for(session, session.header);
    if (newest?.seq === reader.length) reader.#append(newest);
    if (reader.length !== session.seq) reader.#catchUp(heldEvents(session) ?? []);
    const lastAnnounced = session.currentBatchPublication?.event.seq ?? session.seq - 1;
    return reader.length <= lastAnnounced ? undefined : reader;
  }

  /** As {@link ifRead}, but throws, so that a log which is not read never passes for an empty one. */
  static of(session: Session): LogReader {
    const reader = LogReader.ifRead(session);
    if (!reader) throw new Error(`the events of the session ${session.header.id} have not been read`);
    return reader;
  }

  /** Reads a loaded session's log from its start, as far as it was fetched. Returns whether any of it was new. */
  static supply(session: Session, events: readonly SessionEvent[]): boolean {
    const reader = LogReader.#for(session, session.header);
    const hasNew = events.length > reader.length;
    reader.#catchUp(events);
    return hasNew;
  }

  static ofStored({ header, events }: SessionSnapshot): LogReader {
    const reader = LogReader.#for(events, header);
    reader.#catchUp(events);
    return reader;
  }

  readonly isChildAgent: boolean;
  readonly project: string;
  readonly entries: LogEntry[] = [];
  readonly inbox = new LoggedInbox();
  readonly settings = new LoggedSettings();
  readonly commands = new LoggedCommands(this.settings);
  readonly calls: LoggedCalls;
  /** How many events have been read. */
  length = 0;
  /** The time of the last event. */
  changedAt = 0;
  /** The step that began last. */
  step: StepPlace | undefined;

  private constructor(readonly header: SessionHeader) {
    this.isChildAgent = isChild(header);
    this.project = header.cwd ?? '';
    this.calls = new LoggedCalls(this.isChildAgent);
  }

  #catchUp(events: readonly SessionEvent[]): void {
    for (const event of events.slice(this.length)) this.#append(event);
  }

  #append(event: SessionEvent): void {
    const { seq, time, surfaceOp = 'append' } = event;
    this.length++;
    this.changedAt = time;
    // Most of a log is pieces of streamed replies, which the whole message repeats.
    if (event.type === 'assistant/chunk') return;
    // Compaction and pruning log replacements of earlier messages.
    if (surfaceOp !== 'append') return;
    this.settings.read(event);
    this.commands.read(event);
    const happenings = this.#read(event);
    if (happenings) for (const happening of happenings) this.entries.push({ ...happening, seq, time });
  }

  #read({ type, data }: SessionEvent): Happening[] | undefined {
    switch (type) {
      case 'turn/start':
        return [{ type: 'turn-start', turn: (data as { turn: number }).turn }];
      case 'turn/end':
        return this.#endTurn(data as { reason: { kind: string } });
      case 'agent/inbox/spliced':
        return this.#splice(data as Splice);
      case 'step/start':
        this.step = data as StepPlace;
        this.inbox.startStep();
        return undefined;
      case 'user/message':
        return this.#message(data as UserMessage);
      case 'assistant/message':
        return this.#reply((data as { message: Message }).message);
      case 'command/run':
        return goalIn(data as { name: string });
      case 'plan/mode':
        return [{ type: 'plan-mode', isOn: this.settings.inPlanMode }];
      case 'tool/call': {
        const call = data as LoggedCall & { callId: string };
        return this.calls.made(call.callId, call);
      }
      case 'tool/result': {
        const { message, error } = data as { message: ToolMessage; error?: { code?: string } };
        // 0.1 wraps a result in a block. From session format 4 the message is the result.
        const result: ToolMessage = message.toolCallId === undefined ? (message.content?.[0] ?? {}) : message;
        return this.calls.ended(result.toolCallId ?? '', result, error?.code);
      }
      case 'tool/code-dispatch-start':
      case 'tool/ptc-dispatch-start': {
        const call = data as LoggedCall & { subCallId: string };
        return this.calls.writtenByProgram(call.subCallId, call);
      }
      // A program's call is logged once it has ended, with its result.
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch': {
        const call = data as LoggedCall & LoggedResult & { subCallId: string };
        return [...this.calls.made(call.subCallId, call), ...this.calls.ended(call.subCallId, call)];
      }
      default:
        return undefined;
    }
  }

  #endTurn({ reason }: { reason: { kind: string } }): Happening[] {
    const untaken = this.inbox
      .endTurn()
      .map((message): Happening => ({ type: 'message', message: this.#toLogged(message) }));
    return [...untaken, { type: 'turn-end', isComplete: reason.kind === 'completed' }];
  }

  #splice(splice: Splice): Happening[] {
    const withdrawn = this.inbox.splice(splice);
    return [
      ...withdrawn.map(({ id }): Happening => ({ type: 'withdrawn', messageId: id })),
      ...splice.inserted.map(({ id, source }): Happening => ({
        type: 'queued',
        messageId: id,
        requestId: source.rpcId,
      })),
    ];
  }

  #toLogged(message: UserMessage): LoggedMessage {
    const logged = toLoggedMessage(message);
    const { summary } = message.source;
    if (logged.author === 'kit' && typeof summary === 'string') return { ...logged, summary };
    const command = this.commands.senderOf(message.id);
    return command ? { ...logged, command } : logged;
  }

  #message(logged: UserMessage): Happening[] {
    const message = this.#toLogged(this.inbox.asSent(logged));
    const { callId } = logged.source;
    const happenings: Happening[] = [{ type: 'message', message }];
    if (message.author === 'answer' && callId) happenings.push(...this.calls.answered(callId, message.text));
    return happenings;
  }

  #reply(message: Message): Happening[] {
    const calls = message.content.filter(({ type }) => type === 'tool-call');
    return [
      { type: 'reply', messageId: message.id, text: textOf(message) },
      ...calls.flatMap((call) => this.calls.written(call.id ?? '', call)),
    ];
  }
}
