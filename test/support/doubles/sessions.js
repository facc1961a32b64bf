// DSH 0.2's session log, inbox and agent loop, from deepseek-ai/deepseek-harness:
//   packages/core/session/src/types.ts@00deef7, fork.ts@eb0a43c   events and messages
//   packages/core/session/src/repair.ts@7d3083f                   a fork closes the step and turn that it cuts
//   packages/core/agent-loop/src/inbox.ts@3cbe0fb                 the inbox is folded over the whole log
//   packages/core/agent-loop/src/agent.ts@74cf97c                 late: a turn that fails early puts its prompt back
//   docs/upgrade-guide/v0.2.3-alpha.2/tool-registry-roots/guide.md@74cf97c   `restrict`, for one agent
//   docs/cookbook/adding-a-tool.md@09604ac                        message sources
//   .agents/notes/implemented/architecture/2026-09-09-deprecate-synchronous-session-event-reads.md@fac0bd0
//                                                                 `snapshotEvents` is to go
//   packages/core/session/src/index.ts@143fabb                    events that are appended together
const KNOWN_EVENT =
  /^(?:turn|step|user|assistant|tool|agent|session|request|model|permission|sandbox|approval|plan|command|working-directory)\//;

export const textOf = ({ content }) =>
  content.map(({ text, attachment }) => text ?? (attachment ? `[${attachment.name}]` : '')).join('');

/** A session's events as DSH itself has them, whether or not it offers them to plugins. */
export const logOf = (session) => Session.prototype.snapshotEvents.call(session);

export class Session {
  #log;
  #ctx;
  #forgottenThrough = -1;

  constructor(ctx, header, seed = [], inheritedEventCount = 0) {
    this.#ctx = ctx;
    this.#log = [...seed];
    this.header = Object.freeze({ version: 4, createdAt: Date.now(), ...header });
    this.id = header.id;
    this.inheritedEventCount = inheritedEventCount;
    if (seed.length > 0) this.#log.push({ type: 'session/end-seed', seq: this.seq, time: Date.now(), data: {} });
    if (header.isSeeded) this.#closeCutTurn(seed);
  }

  #closeCutTurn(seed) {
    const lastOf = (kind) => seed.findLast(({ type }) => type.startsWith(kind));
    const close = (type, data) => this.#log.push({ type, seq: this.seq, time: seed.at(-1).time, data });
    const [turn, step] = [lastOf('turn/'), lastOf('step/')];
    if (turn?.type !== 'turn/start') return;
    if (step?.type === 'step/start') close('step/end', step.data);
    close('turn/end', { ...turn.data, reason: { kind: 'forked' } });
  }

  get seq() {
    return this.#log.length;
  }

  snapshotEvents() {
    return Object.freeze([...this.#log]);
  }

  last(type) {
    return this.#log.findLast((event) => event.type === type)?.data;
  }

  append(type, data) {
    if (!KNOWN_EVENT.test(type)) throw new Error(`a session with the event ${type} would not open again`);
    const event = Object.freeze({ type, seq: this.seq, time: Date.now(), data });
    this.#log.push(event);
    this.#ctx.emit('session/event', this, event);
  }

  /** Each is announced only once all are in the log. */
  appendTogether(inputs) {
    const events = inputs.map(([type, data], at) =>
      Object.freeze({ type, seq: this.seq + at, time: Date.now(), data }),
    );
    this.#log.push(...events);
    for (const event of events) {
      this.currentBatchPublication = { event, endSeq: this.seq - 1 };
      this.#ctx.emit('session/event', this, event);
    }
    this.currentBatchPublication = undefined;
  }

  deriveMessages() {
    return this.#log
      .slice(this.#forgottenThrough + 1)
      .flatMap(({ type, data }) =>
        type === 'user/message' ? data : type === 'assistant/message' || type === 'tool/result' ? data.message : [],
      );
  }

  /** As a compaction that keeps nothing. */
  forget() {
    this.#forgottenThrough = this.seq - 1;
  }
}

class Inbox {
  #session;

  constructor(session) {
    this.#session = session;
  }

  #fold(wanted) {
    const queue = [];
    for (const { type, data } of logOf(this.#session)) {
      if (type === 'agent/inbox/spliced' && data.target === wanted)
        queue.splice(data.start, data.removedCount ?? 0, ...data.inserted);
    }
    return queue;
  }

  get nextTurn() {
    return this.#fold('next-turn');
  }

  get nextStep() {
    return this.#fold('next-step');
  }

  add(target, message) {
    this.#session.append('agent/inbox/spliced', {
      target,
      start: this.#fold(target).length,
      inserted: [admit(message)],
    });
  }

  claim(target, limit = Infinity) {
    const claimed = this.#fold(target).slice(0, limit);
    if (claimed.length > 0)
      this.#session.append('agent/inbox/spliced', { target, start: 0, removedCount: claimed.length, inserted: [] });
    return claimed;
  }

  putBack(messages) {
    this.#session.append('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: messages });
  }

  remove(messageId) {
    for (const target of ['next-turn', 'next-step']) {
      const start = this.#fold(target).findIndex(({ id }) => id === messageId);
      if (start >= 0)
        this.#session.append('agent/inbox/spliced', {
          target,
          start,
          removedCount: 1,
          inserted: [],
          outcome: 'canceled',
        });
    }
  }
}

function admit(message) {
  if (!message.id || message.role !== 'user' || !Array.isArray(message.content)) throw new Error('malformed message');
  if (message.source.kind === 'plugin') throw new Error('session format 4 rejects the plugin source');
  return message;
}

/**
 * Runs turns on `runtime.script`, whose steps are a text, `[name, input]` calls or a function of the agent.
 * `requests` holds each step's new messages, and `sent` each step's whole request.
 */
export class Agent {
  requests = [];
  sent = [];
  status = 'idle';
  /** The tools that its next request leaves out. */
  denied = [];
  ctx = { get: (name) => (name === 'tools' ? { restrict: ({ deny }) => this.denied.push(...deny) } : undefined) };
  #ctx;
  #runtime;
  #running = Promise.resolve();
  #stop = new AbortController();

  constructor(ctx, runtime, session) {
    this.#ctx = ctx;
    this.#runtime = runtime;
    Object.assign(this, { id: session.id, session, inbox: new Inbox(session) });
  }

  inject(message) {
    this.inbox.add('next-step', message);
  }

  steer(message) {
    this.inject(message);
    this.#wake();
  }

  followup(message) {
    this.inbox.add('next-turn', message);
    this.#wake();
  }

  /** As the Stop button. The turn ends only once its hooks have returned. */
  cancel() {
    this.#stop.abort();
  }

  whenIdle() {
    return this.#running;
  }

  /** One step outside any turn, after a tool that the test played itself. */
  async step(...toolResults) {
    const messages = await this.#preStep(this.inbox.claim('next-step'), 2);
    this.requests.push([...toolResults, ...messages.map(textOf)]);
  }

  finishTool(name, input, result) {
    this.#ctx.emit('tools/result', Object.freeze({ name, arguments: input, agent: this, callId: 'call' }), result);
    return this.step(result.isError ? `Error: ${result.error.message}` : JSON.stringify(result.value));
  }

  async #preStep(messages, step) {
    const decision = await this.#ctx.waterfall('agent/pre-step', { agent: this, messages, step }, async () => ({
      kind: 'enter',
      messages,
    }));
    return decision.messages.map(admit);
  }

  #wake() {
    if (this.status === 'running') return;
    this.status = 'running';
    this.#running = (async () => {
      while (this.inbox.nextTurn.length + this.inbox.nextStep.length > 0) if (!(await this.#turn())) break;
      this.status = 'idle';
      this.#ctx.emit('agent/status', { agent: this, status: 'idle' });
    })();
  }

  /** Resolves to whether the queue is worked on further. */
  async #turn() {
    const { session, inbox } = this;
    const turn = (session.last('turn/start')?.turn ?? 0) + 1;
    this.#stop = new AbortController();
    session.append('turn/start', { turn });
    let kind = 'completed';
    for (let step = 1, goesOn = true; goesOn; step++) {
      const claimed = [...inbox.claim('next-step'), ...(step === 1 ? inbox.claim('next-turn', 1) : [])];
      for (const message of claimed) this.#ctx.emit('agent/inbox/claimed', { agent: this, message, turn });
      const system = this.#runtime.systemText(this);
      const messages = await this.#preStep(claimed, step).catch(() => undefined);
      if (!messages) {
        if (this.#runtime.generation === 'late') inbox.putBack(claimed);
        session.append('turn/end', { turn, reason: { kind: 'error' } });
        return false;
      }
      session.append('step/start', { turn, step });
      session.appendTogether(messages.map((message) => ['user/message', message]));
      const config = this.#runtime.modelOf(this);
      session.append('request/header', { header: { config } });
      this.sent.push({ system, ...config, messages: session.deriveMessages().map(textOf) });

      const next = this.#runtime.script.shift() ?? 'Done.';
      const reply = typeof next === 'function' ? await next(this) : next;
      if (reply instanceof Error) kind = 'error';
      else await this.#reply({ turn, step }, reply);
      if (this.#stop.signal.aborted) kind = 'aborted';
      session.append('step/end', { turn, step });
      goesOn = kind === 'completed' && (Array.isArray(reply) || inbox.nextStep.length > 0);
    }
    session.append('turn/end', { turn, reason: { kind } });
    return true;
  }

  async #reply(place, reply) {
    const calls = Array.isArray(reply)
      ? reply.map(([name, input]) => ({
          type: 'tool-call',
          id: crypto.randomUUID(),
          name,
          arguments: JSON.stringify(input),
        }))
      : [];
    const content = calls.length > 0 ? calls : [{ type: 'text', text: reply }];
    this.session.append('assistant/message', {
      ...place,
      message: { id: crypto.randomUUID(), role: 'assistant', content, source: { kind: 'model' } },
    });
    for (const { id: callId, name, arguments: input } of calls) {
      this.session.append('tool/call', { ...place, callId, name, arguments: input });
      const { isError, content: result } = await this.#runtime.runTool({
        agent: this,
        callId,
        name,
        arguments: JSON.parse(input),
        signal: this.#stop.signal,
      });
      const message = {
        id: crypto.randomUUID(),
        role: 'tool',
        toolCallId: callId,
        isError,
        content: result,
        source: { kind: 'tool', callId },
      };
      this.session.append('tool/result', { ...place, message });
    }
  }
}
