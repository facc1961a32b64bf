import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export function writeFileIn(directory, path, content) {
  const file = resolve(directory, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

const realPathOf = (path) => (existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path)));

/** A session whose agent the test plays. Each tool resolves to the gate's refusal, or to undefined once it has run. */
class PlayedSession {
  isLoaded = true;
  isRunning = false;
  isRemote = false;
  jobs = new Set();
  children = new Set();
  /** What the kit told its agent, and the prompts that it sent. */
  told = [];
  prompts = [];
  #runtime;
  #stop = new AbortController();

  constructor(runtime, id, directory, entries) {
    this.#runtime = runtime;
    this.id = id;
    this.directory = directory;
    this.log = { isChildAgent: false, project: directory, entries };
  }

  get turnNumber() {
    return this.log.entries.findLast(({ type }) => type === 'turn-start')?.turn ?? 0;
  }

  /** Logs happenings as one event, and returns its `seq`. */
  append(...happenings) {
    const place = { seq: (this.log.entries.at(-1)?.seq ?? -1) + 1, time: Date.now() };
    const entries = happenings.map((happening) => ({ ...happening, ...place }));
    this.log.entries.push(...entries);
    for (const entry of entries) this.#runtime.emit('entry', this.id, entry);
    return place.seq;
  }

  /** Returns the turn's number. */
  begin(text = 'Do the work', messageId = crypto.randomUUID(), sender = { author: 'person' }) {
    this.isRunning = true;
    this.#stop = new AbortController();
    this.append({ type: 'turn-start', turn: this.turnNumber + 1 });
    this.append({ type: 'message', message: { id: messageId, ...sender, text, images: [], attachments: [] } });
    return this.turnNumber;
  }

  end({ reply = 'Done.', isComplete = true } = {}) {
    if (isComplete) this.append({ type: 'reply', messageId: crypto.randomUUID(), text: reply });
    this.append({ type: 'turn-end', isComplete });
    this.stop();
  }

  /** Goes idle with no end in the log, as after a stop before the model's first byte. */
  stop() {
    this.#stop.abort();
    this.isRunning = false;
    this.#runtime.emit('idle', this.id);
  }

  /**
   * A whole turn, until its "after" is saved. `work` is a function of the session, or an object of paths and contents
   * for the write tool. Resolves to the turn's number.
   */
  async turn(work = {}, { text, messageId, ...ending } = {}) {
    const number = this.begin(text, messageId);
    if (typeof work === 'function') await work(this);
    else for (const [path, content] of Object.entries(work)) await this.write(path, content);
    this.end(ending);
    await this.#runtime.settled(this.id);
    return number;
  }

  write(path, content, options) {
    const write = async (identity) => {
      await Promise.all(this.#runtime.follow('beforeWrite', identity, realPathOf(resolve(this.directory, path))));
      writeFileIn(this.directory, path, content);
    };
    return this.call({ kind: 'files', paths: [path] }, write, { name: 'write', ...options });
  }

  /** `change` is given the folder. */
  shell(change, options) {
    return this.call({ kind: 'command' }, () => change(this.directory), { name: 'bash', ...options });
  }

  async call(effect, run, { name = 'tool', isByChild = false, isPassive = false } = {}) {
    const call = { sessionId: this.id, callId: crypto.randomUUID(), identity: {}, isByChild, effect };
    if (!isByChild) this.append({ type: 'tool-call', callId: call.callId, name, effect });
    const stop = isByChild ? new AbortController().signal : this.#stop.signal;
    const [waited] = await Promise.all(this.#runtime.emit('hold', call, stop));
    const refusal = waited ?? this.#runtime.emit('guard', call).find(Boolean);
    let hasFailed = true;
    try {
      if (refusal === undefined) {
        this.#runtime.follow('began', call.identity, isPassive);
        await run(call.identity);
        hasFailed = false;
      }
      return refusal;
    } finally {
      this.#runtime.follow('ended', call.identity, hasFailed);
      if (hasFailed && !isByChild) this.append({ type: 'tool-failure', callId: call.callId, didRun: !refusal });
    }
  }

  /** Waits for the person, who does `meanwhile` and answers. Resolves to the answer's `seq`. */
  async ask(meanwhile = () => {}, { isPlanReview = false } = {}) {
    const callId = crypto.randomUUID();
    this.append({ type: 'question', callId, questions: [{ id: 'q', text: 'Go on?', details: '' }], isPlanReview });
    this.#runtime.emit('asking', this.id, true);
    await this.#runtime.settled(this.id);
    await meanwhile();
    this.#runtime.emit('asking', this.id, false);
    const end = { type: 'question-end', callId, end: 'answered', answeredIds: ['q'] };
    return this.append(end, ...(isPlanReview ? [{ type: 'approval' }] : []));
  }

  /** A plan that the person approves. Resolves to its `Moment`. */
  async approve(meanwhile) {
    return { turn: this.turnNumber, seq: await this.ask(meanwhile, { isPlanReview: true }) };
  }

  /** Starts a background job, and returns a function that ends it. */
  startJob(command = 'npm run dev') {
    return this.#start(this.jobs, { id: crypto.randomUUID(), command });
  }

  /** Starts a background child. */
  startChild() {
    return {
      write: (path, content) => this.write(path, content, { isByChild: true }),
      shell: (change) => this.shell(change, { isByChild: true }),
      end: this.#start(this.children, {}),
    };
  }

  #start(running, work) {
    running.add(work);
    this.#runtime.emit('work');
    return () => {
      running.delete(work);
      this.#runtime.emit('work');
    };
  }
}

/** An agent runtime that does only what the test has it do. It can outlive a host. */
export class PlayedRuntime {
  sessions = new Map();
  /** Set by the host's rig. */
  settled = async () => {};
  #listeners = new Map();

  emit(event, ...parameters) {
    return [...(this.#listeners.get(event) ?? [])].map((listener) => listener(...parameters));
  }

  follow(method, ...parameters) {
    return [...(this.#listeners.get('calls') ?? [])].map((follower) => follower[method](...parameters));
  }

  /** As if the host had been killed: it hears nothing more. */
  disconnect() {
    this.#listeners.clear();
  }

  open(directory, { id = `session-${crypto.randomUUID()}`, entries = [] } = {}) {
    const session = new PlayedSession(this, id, directory, entries);
    this.sessions.set(id, session);
    this.emit('opened', id);
    return session;
  }

  /** The runtime's own fork, which shares the log up to `seq`, or all before `turn`. */
  fork(parent, { turn = Infinity, seq } = {}) {
    const { entries } = parent.log;
    const last =
      seq ?? (entries.find((entry) => entry.type === 'turn-start' && entry.turn === turn)?.seq ?? Infinity) - 1;
    const child = this.open(parent.directory, { entries: entries.filter((entry) => entry.seq <= last) });
    this.emit('fork', parent.id, child.id);
    return child;
  }

  get ports() {
    const on = (event) => (listener) => {
      const listeners = this.#listeners.get(event) ?? new Set();
      this.#listeners.set(event, listeners.add(listener));
      return () => listeners.delete(listener);
    };
    const find = (id) => this.sessions.get(id);
    const loaded = (id) => (find(id)?.isLoaded ? find(id) : undefined);
    return {
      sessions: {
        loaded: (id) => loaded(id)?.log,
        stored: async (id) => find(id)?.log,
        title: async () => undefined,
        isRunning: (id) => find(id)?.isRunning ?? false,
        existing: async (ids) => ids.filter(find),
        deleted: async (ids) => ids.filter((id) => !find(id)),
        onIdle: on('idle'),
        onEntry: on('entry'),
        onFork: on('fork'),
      },
      messages: {
        hasReceived: async (id, requestId) => find(id).prompts.some((prompt) => prompt.requestId === requestId),
        send: async (id, prompt) => void find(id).prompts.push(prompt),
      },
      agent: {
        canTell: (id) => loaded(id) !== undefined,
        tell: (id, note) => void find(id).told.push(note),
        onQuestionEnded: on('question'),
      },
      guidance: {
        holdCalls: on('hold'),
        guard: on('guard'),
        instruct: () => () => {},
        keepInformed: on('step'),
        prompt: async (id, note) => void find(id).told.push(note),
        holdGoal() {},
        answerOpenQuestions: () => false,
      },
      checkpoints: {
        runtimeFolders: [],
        folderOf(id) {
          if (!loaded(id)) return { kind: 'none' };
          return find(id).isRemote ? { kind: 'remote' } : { kind: 'local', directory: find(id).directory };
        },
        backgroundWork: (id) => ({ jobs: [...(find(id)?.jobs ?? [])], hasRunningChild: find(id)?.children.size > 0 }),
        onBackgroundWork: on('work'),
        followCalls: on('calls'),
        onAsking: on('asking'),
        onOpened: on('opened'),
      },
    };
  }

  /** The notes that the kit adds to a session's next step. They are added to `told`, where later steps see them. */
  step(session) {
    const memory = {
      lastNote: (heading) => session.told.findLast(({ text }) => text.startsWith(heading))?.text,
      hasResult: () => false,
    };
    const notes = this.emit('step', session.id, memory).filter(Boolean);
    session.told.push(...notes);
    return notes;
  }
}
