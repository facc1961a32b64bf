import { setImmediate as nextTask } from 'node:timers/promises';
import { problemOf } from '../../host/contract/wording/problems.js';
import { misbehaved } from './application.js';
import type { Copy } from './copies.js';
import { effectOf } from './effects.js';
import { callsOf, keyIn } from './messages.js';
import { PROVIDER, type Runtime } from './runtime.js';
import type { ChatSession } from './session.js';
import { faultIn, toolCall } from './shapes.js';
import { textsIn } from './side-call.js';
import { checkRequest, prepareStep } from './step.js';
import { runTool } from './tool-call.js';
import type { ChatMessage, ChatRequest, ChatTool, ChatToolCall, ChatToolMessage, ChatTurn } from './types.js';

export interface TurnOptions {
  session: ChatSession;
  number: number;
  signal: AbortSignal | undefined;
  onEnd: () => void;
}

/** The application's calls during one turn. */
export class Turn implements ChatTurn {
  readonly number: number;
  readonly #runtime: Runtime;
  readonly #session: ChatSession;
  readonly #options: TurnOptions;
  readonly #stopping = new AbortController();
  readonly #stop = (): void => this.#stopping.abort(this.#options.signal?.reason);
  #steps = 0;
  /** Of the last request, which the next mostly repeats. */
  #requested: readonly Copy[] | undefined;
  #ended: Promise<void> | undefined;

  constructor(runtime: Runtime, options: TurnOptions) {
    this.#runtime = runtime;
    this.#options = options;
    this.#session = options.session;
    this.number = options.number;
    if (options.signal?.aborted) this.#stop();
    options.signal?.addEventListener('abort', this.#stop);
  }

  /** Undefined until `end` is called. */
  get ended(): Promise<void> | undefined {
    return this.#ended;
  }

  async step<Request extends ChatRequest>(request: Request): Promise<Request & { tools?: ChatTool[] }> {
    const { hooks, pool, announce } = this.#runtime;
    const { signal } = this.#stopping;
    const session = this.#session;
    const checked = await checkRequest(request, this.#requested ?? session.messages);
    this.#requested = checked.copies;
    signal.throwIfAborted();
    await this.#read(checked.messages);
    // Each half goes through the whole conversation, so other requests get a moment between them.
    await nextTask();
    signal.throwIfAborted();
    const markCount = session.marks.length;
    const { messages, tools } = await prepareStep(this.#runtime, session, request, checked);
    signal.throwIfAborted();
    session.model = request.model;
    // A note is nowhere but in the journal.
    if (session.marks.length > markCount) void pool.save(session);
    announce(session.id);

    const sent = [...messages];
    const model = { provider: PROVIDER, model: request.model ?? '' };
    const snapshot = { model, messages: sent, tools, texts: () => textsIn(sent) };
    const step = ++this.#steps;
    for (const listener of hooks.requests) listener({ sessionId: session.id, turn: this.number, step, snapshot });
    // Some providers refuse an empty list.
    return { ...request, messages, ...(tools.length > 0 && { tools }) };
  }

  async tool(call: ChatToolCall, run?: Parameters<ChatTurn['tool']>[1]): Promise<ChatToolMessage> {
    const { application, pool, announce } = this.#runtime;
    const session = this.#session;
    const fault = faultIn(toolCall, call);
    if (fault) throw new TypeError(`turn.tool takes one of a reply's tool_calls: ${fault}.`);
    const messages = await this.#read();
    const reply = messages?.findLast((message) => callsOf(message).length > 0);
    // Otherwise a change could slip past a question that was asked beside it.
    if (messages && !(reply && callsOf(reply).some(({ id }) => id === call.id)))
      throw misbehaved('read', `does not have the call ${call.id}. Store a reply before you run its tools.`);

    const callId = reply ? keyIn(reply, call) : call.id;
    const effect = effectOf(call, application.options.effects ?? {}, session.folder);
    const record = (mark: Parameters<ChatSession['add']>[0]): void => {
      if (this.#ended) return;
      session.add(mark);
      // After a crash the rest can be read from the messages, but an approval's checkpoint goes by its very place.
      if (mark.type === 'result' && mark.answers) void pool.save(session);
      announce(session.id);
    };
    record({ type: 'call', callId, name: call.function?.name ?? '', effect });
    const stop = this.#stopping.signal;
    const keyed = { ...call, id: callId };
    const { content, ...result } = await runTool(this.#runtime, { session, call: keyed, effect, run, stop });
    record({ type: 'result', callId, ...result });
    return { role: 'tool', tool_call_id: call.id, content };
  }

  end(error?: unknown): Promise<void> {
    this.#ended ??= this.#end(error !== undefined || this.#stopping.signal.aborted);
    return this.#ended;
  }

  async #end(wasCutShort: boolean): Promise<void> {
    const { hooks, pool, outbox, announce, report } = this.#runtime;
    const session = this.#session;
    this.#options.signal?.removeEventListener('abort', this.#stop);
    this.#stopping.abort(new Error(`Turn ${this.number} of the session ${session.id} has ended.`));
    await pool.inOrder(session.id, async () => {
      const isRead = await this.#follow().then(Boolean, (error: unknown) => {
        report(
          problemOf({ en: 'The end of a turn could not be read', zh: '无法读取一轮对话的结尾' }, error),
          'chat read',
        );
        return false;
      });
      await session.endTurn({ isRead, wasCutShort });
      this.#options.onEnd();
    });
    for (const listener of hooks.idle) listener(session.id);
    announce(session.id);
    // The process may exit as soon as this resolves.
    await Promise.all([pool.save(session), ...[...hooks.turnEnds].map((wait) => wait(session.id))]);
    outbox.resume(session);
  }

  /** Has the session follow its messages, and returns them. `standIn` serves an application that gave no `read`. */
  async #follow(standIn?: readonly ChatMessage[]): Promise<readonly ChatMessage[] | undefined> {
    const { application } = this.#runtime;
    const session = this.#session;
    const transcript = application.has('read') ? await application.read(session.id) : { messages: standIn };
    if (!transcript) throw misbehaved('read', `no longer has the session ${session.id}.`);
    const { messages } = transcript;
    if (messages) await session.follow(await application.copy(session.id, messages, session.messages));
    return messages;
  }

  #read(standIn?: readonly ChatMessage[]): Promise<readonly ChatMessage[] | undefined> {
    return this.#runtime.pool.inOrder(this.#session.id, async () => {
      if (this.#ended) return undefined;
      const messages = await this.#follow(standIn);
      if (messages) await this.#session.read();
      return messages;
    });
  }
}
