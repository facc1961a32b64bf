import type { LoggedCommand } from '../../../../../host/sessions/log.js';
import { authorOf, type UserMessage } from '../messages.js';
import type { SessionEvent } from '../sessions.js';
import type { Splice } from './inbox.js';
import type { LoggedSettings } from './settings.js';

/** The data of `command/done`. */
export interface CommandEnd {
  commandId: string;
  kind: string;
  text?: string | undefined;
}

interface Run {
  command: LoggedCommand;
  end?: CommandEnd;
}

/** It runs for long enough that others queue messages meanwhile, and sends none itself. */
const COMPACT = 'compact';
const STARTS_NO_ROUND = /^(?:pause|clear|edit)?$/i;

/** Finds the command behind a message. DSH logs no link between the two, so their order decides. */
export class LoggedCommands {
  /** By the command's id. */
  readonly runs = new Map<string, Run>();
  readonly #settings: LoggedSettings;
  readonly #byMessage = new Map<string, LoggedCommand>();
  /** The command that is running, with the context that it has queued. That is its doing only if a turn starts. */
  #open: { command: LoggedCommand; context: string[]; hasSent?: boolean } | undefined;
  /** A goal's first round is queued after its command has ended. */
  #awaitingRound: LoggedCommand | undefined;
  #isInTurn = false;

  constructor(settings: LoggedSettings) {
    this.#settings = settings;
  }

  senderOf(messageId: string): LoggedCommand | undefined {
    return this.#byMessage.get(messageId);
  }

  read({ type, data, seq }: SessionEvent): void {
    switch (type) {
      case 'command/run':
        this.#begin(data as { commandId: string; name: string; args?: string }, seq);
        break;
      case 'command/done':
        this.#end(data as CommandEnd);
        break;
      case 'agent/inbox/spliced':
        for (const message of (data as Splice).inserted) this.#queue(message, (data as Splice).target);
        break;
      case 'goal/change':
        // Outside a turn and a command, it is the goal bar's button, which does what this command does.
        if ((data as { operation: string }).operation === 'resume' && !this.#isInTurn && !this.#open)
          this.#awaitingRound ??= this.#commandOf(`resume-${seq}`, 'goal', 'resume', seq);
        break;
      case 'turn/start':
        this.#isInTurn = true;
        if (this.#open) for (const id of this.#open.context) this.#byMessage.set(id, this.#open.command);
        this.#open = undefined;
        break;
      case 'turn/end':
        this.#isInTurn = false;
        break;
      case 'session/end-seed':
        this.#open = undefined;
        this.#awaitingRound = undefined;
    }
  }

  #commandOf(id: string, name: string, input: string | undefined, seq: number): LoggedCommand {
    return { id, name, input, seq, inPlanMode: this.#settings.inPlanMode };
  }

  #begin({ commandId, name, args }: { commandId: string; name: string; args?: string }, seq: number): void {
    const command = this.#commandOf(commandId, name, args?.trim(), seq);
    this.runs.set(commandId, { command });
    if (name !== COMPACT) this.#open = { command, context: [] };
  }

  #end(end: CommandEnd): void {
    const run = this.runs.get(end.commandId);
    if (!run) return;
    run.end = end;
    if (this.#open?.command !== run.command) return;
    const { name, input = '' } = run.command;
    const { hasSent } = this.#open;
    this.#open = undefined;
    if (name === 'goal' && end.kind === 'success' && !hasSent && !STARTS_NO_ROUND.test(input))
      this.#awaitingRound = run.command;
  }

  #queue(message: UserMessage, target: string): void {
    const { id, source } = message;
    const author = authorOf(message);
    if (source.rpcId !== undefined || author === 'kit' || author === 'answer') return;
    if (source.kind === 'goal' && source.round !== 0 && this.#awaitingRound) {
      this.#byMessage.set(id, this.#awaitingRound);
      this.#awaitingRound = undefined;
    } else if (this.#open && (author === 'person' || target === 'next-turn')) {
      this.#byMessage.set(id, this.#open.command);
      this.#open.hasSent = true;
    } else {
      this.#open?.context.push(id);
    }
  }
}
