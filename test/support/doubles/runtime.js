// DSH 0.2's agent-facing services, from deepseek-ai/deepseek-harness:
//   packages/api/session-controller/src/commands.ts@00a2e76, index.ts@eb0a43c and @01f8ec7   forks, prompts, models
//   packages/api/session-controller/src/model-selection-projection.ts@eb0a43c                an early model choice
//   packages/interaction/permission-presets/src/index.ts@5e7206f                             permissions
//   packages/core/agent-default-model/src/index.ts@8b0966c                                   ordered saves
//   packages/session-query/session-query/src/index.ts@79015b1                                stored sessions
//   packages/session-query/session-query/src/observation.ts@0fbcdd4                          late: borrowed logs
//   packages/core/tools/src/pipeline.ts@25927c6                                              hooks, guards, then Stop
//   packages/goal/goal/src/index.ts@214c7f4                                                  goals
//   packages/core/tools/README.md@032cd27, packages/core/system-prompt/README.md@2d5b444     tools and sections
//   packages/jobs/jobs/src/index.ts, view.ts and types.ts@eb0a43c                            background jobs
//   packages/api/session-controller/src/commands.ts@01f8ec7                                  late: side conversations
//   packages/core/agent/src/runtime-types.ts@16ece34                                         `agent/created` is awaited
import { Agent, logOf, Session } from './sessions.js';
import { userQuestions } from './user-questions.js';

const PRESETS = {
  'read-only': { sandbox: 'read-only', approval: 'ask' },
  'workspace-write': { sandbox: 'workspace-write', approval: 'ask' },
  'danger-full-access': { sandbox: 'danger-full-access', approval: 'never' },
};
const MODELS = { flash: ['text', 'image'], pro: ['text'] };

const remoteError = (code, message, details = {}) => Object.assign(new Error(message), { code, details });
const text = (words) => [{ type: 'text', text: words }];

function entry(table, key, value) {
  if (table.has(key)) throw new Error(`duplicate ${key}`);
  table.set(key, value);
  return () => table.delete(key);
}

export class Runtime {
  /** The model's next steps, for whichever agent asks. */
  script = [];
  agents = new Map();
  /** By id, the header and events of each session that is stored and not loaded. */
  stored = new Map();
  /** How often a stored log was copied or lent, and how many loans are still out. */
  reads = { copied: 0, lent: 0, out: 0 };
  archived = [];
  /** False stands for a release that has removed `snapshotEvents()`. It holds for sessions that start afterwards. */
  holdsLogs = true;
  /** Each `atSeq` that a fork was asked for. */
  cuts = [];
  /** Calls of tools that the kit did not register, which got past the guards. */
  ran = [];
  defaultModel = { provider: 'deepseek', model: 'flash' };
  /** By command, what it throws the next time. */
  failures = {};
  /** Plays `ask_user_question`. */
  ask = async () => ({ pending: true });
  tools = new Map();
  presetTools = new Set(['ask_user_question']);
  #jobs = [];
  #jobListeners = new Map();
  #guards = new Map();
  #sections = new Map();
  #saves = Promise.resolve();
  #ctx;

  constructor(ctx, generation, directory) {
    this.#ctx = ctx;
    this.generation = generation;
    this.workspace = { id: 'w', path: directory, sessionIds: [] };
  }

  start(header, seed, inheritedEventCount = seed?.length) {
    const session = new Session(
      this.#ctx,
      { id: `session-${crypto.randomUUID()}`, cwd: this.workspace.path, isSeeded: Boolean(seed), ...header },
      seed,
      inheritedEventCount,
    );
    if (!this.holdsLogs) session.snapshotEvents = undefined;
    const agent = new Agent(this.#ctx, this, session);
    if (this.generation === 'late') agent.model = { current: () => this.modelOf(agent) };
    this.agents.set(agent.id, agent);
    if (!this.workspace.sessionIds.includes(agent.id)) this.workspace.sessionIds.push(agent.id);
    if (!seed) this.setPermissions(session, 'workspace-write');
    this.#ctx.emit('session/created', session);
    return agent;
  }

  unload({ id, session }) {
    const { header, inheritedEventCount } = session;
    this.stored.set(id, { header, inheritedEventCount, events: logOf(session) });
    this.agents.delete(id);
  }

  /** Sends a message as a page would. */
  prompt(agent, content, source = { kind: 'user', rpcId: crypto.randomUUID() }) {
    agent.followup({
      id: crypto.randomUUID(),
      role: 'user',
      content: typeof content === 'string' ? text(content) : content,
      source,
    });
    return agent.whenIdle();
  }

  /** Registers a background job, and returns a function that settles it. */
  startJob(owner, label) {
    const job = { id: `bash-${this.#jobs.length + 1}`, kind: 'bash', label, owner, status: 'running' };
    const announce = (type) => this.#jobListeners.forEach((listener) => listener({ type, job }));
    this.#jobs.push(job);
    announce('registered');
    return () => {
      job.status = 'completed';
      announce('settled');
    };
  }

  setPermissions(session, preset) {
    if (!(session instanceof Session)) throw new TypeError('permissionPresets takes a session');
    session.append('permission/preset', { preset });
    session.append('sandbox/mode', { mode: PRESETS[preset].sandbox });
    session.append('approval/policy', { policy: PRESETS[preset].approval });
  }

  modelOf({ session }) {
    return session.last('model/selection') ?? session.last('request/header')?.header.config ?? this.defaultModel;
  }

  systemText(agent) {
    const render = ({ text: section, interpolate = true }) => {
      const words = section({ agent });
      if (interpolate && words.includes('{{')) throw new Error('unknown prompt variable');
      return words;
    };
    return [...this.#sections.values()].map(render).join('');
  }

  async runTool(call) {
    const failure = (message) => ({ isError: true, error: { message }, content: text(`Error: ${message}`) });
    const dispatch = async () => {
      const tool = this.tools.get(call.name);
      try {
        const value = await (tool
          ? tool.execute(call.arguments, call)
          : call.name === 'ask_user_question'
            ? this.ask(call)
            : this.ran.push(call.name));
        return {
          isError: false,
          value,
          content: tool ? tool.output.render(call.arguments, value) : text(JSON.stringify(value)),
        };
      } catch (error) {
        return failure(error.message);
      }
    };
    const prepare = async () => {
      const decision = await this.#ctx.waterfall('tools/pre-execute', call, async () => ({ kind: 'allow' }));
      if (decision.kind === 'deny') return decision.reason;
      const refusal = [...this.#guards.values()].map((guard) => guard(call)).find((given) => given !== undefined);
      return refusal ?? (call.signal.aborted ? 'tool call aborted before dispatch' : undefined);
    };
    const reason = await prepare().catch((error) => error.message);
    const result = reason === undefined ? await this.#ctx.waterfall('tools/execute', call, dispatch) : failure(reason);
    this.#ctx.emit('tools/result', call, result);
    return result;
  }

  /** A loaded session comes before a stored one. */
  #storedLog(sessionId) {
    const session = this.agents.get(sessionId)?.session;
    if (session) return { header: session.header, events: logOf(session) };
    if (!this.stored.has(sessionId)) throw remoteError('SESSION_QUERY_SESSION_NOT_FOUND', sessionId);
    return this.stored.get(sessionId);
  }

  #lend(sessionId) {
    const log = this.#storedLog(sessionId);
    this.reads.lent++;
    this.reads.out++;
    return { ...log, [Symbol.dispose]: () => this.reads.out-- };
  }

  #copy(sessionId) {
    const { header, events } = structuredClone(this.#storedLog(sessionId));
    this.reads.copied++;
    return { session: header, events };
  }

  /** Loads a stored session. */
  #agent(sessionId) {
    const log = this.stored.get(sessionId);
    this.stored.delete(sessionId);
    if (log) this.start(log.header, log.events, log.inheritedEventCount);
    if (!this.agents.has(sessionId)) throw remoteError('session/not-found', `session "${sessionId}" not found`);
    return this.agents.get(sessionId);
  }

  #saveDefault(choice) {
    this.#saves = this.#saves.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, 10));
      this.defaultModel = choice;
    });
    return this.#saves;
  }

  get #commands() {
    return {
      create: ({ workspaceId, cwd, agentPreset }) => {
        if (workspaceId !== undefined && cwd !== undefined) throw remoteError('gateway/bad-request', 'not both');
        return { sessionId: this.start({ agentPreset }).id };
      },
      fork: async ({ sessionId, atSeq, origin }) => {
        if (origin !== undefined && origin !== 'side')
          throw remoteError('gateway/bad-request', 'origin must be "side"');
        if (!this.agents.has(sessionId) && !this.stored.has(sessionId))
          throw remoteError('session/not-found', sessionId);
        // The source is read where it lies, and not loaded.
        const { events } = this.#storedLog(sessionId);
        if (events[atSeq]?.seq !== atSeq)
          throw remoteError('session/fork-unavailable', `event ${atSeq} does not exist`);
        this.cuts.push(atSeq);
        // Later releases record no parent.
        const header = this.generation === 'early' ? { parentSession: sessionId } : { ...(origin && { origin }) };
        const agent = this.start(header, events.slice(0, atSeq + 1));
        await this.#ctx.serial('agent/created', { agent, source: 'fresh' });
        return { sessionId: agent.id };
      },
      rename: ({ sessionId, title }) => this.#agent(sessionId).session.append('session/title', { title }),
      selectModel: ({ sessionId, ...choice }) => {
        if (!(choice.model in MODELS)) throw remoteError('session/model-unavailable', 'Select an available model.');
        this.#agent(sessionId).session.append('model/selection', choice);
        void this.#saveDefault(choice);
      },
      prompt: ({ sessionId, requestId, mode, content }, signal) => {
        signal.throwIfAborted();
        if (!requestId || mode !== 'queue') throw remoteError('gateway/bad-request', 'malformed prompt');
        const stored = content.map(({ data, ...part }) =>
          part.type === 'image' ? { type: 'image', attachment: { ...part, attachmentId: data } } : part,
        );
        void this.prompt(this.#agent(sessionId), stored, { kind: 'user', rpcId: requestId });
      },
    };
  }

  get services() {
    const failing = ([name, command]) => [
      name,
      async (...request) => {
        const failure = this.failures[name];
        delete this.failures[name];
        if (failure) throw typeof failure === 'function' ? failure(await command(...request)) : failure;
        return command(...request);
      },
    ];
    return {
      agents: { get: (id) => this.agents.get(id) },
      sessions: {
        get: (id) => this.agents.get(id)?.session,
        list: () => [...this.agents.values()].map(({ session }) => session),
      },
      jobs: {
        list: (sessionId) => this.#jobs.filter(({ owner }) => owner === undefined || owner === sessionId),
        events: { subscribe: (filter, listener) => entry(this.#jobListeners, filter, listener) },
      },
      goals: { get: () => undefined },
      userQuestions: this.generation === 'late' ? userQuestions(this) : {},
      agentPresets: { serviceFor: () => undefined },
      sessionController: {
        ...Object.fromEntries(Object.entries(this.#commands).map(failing)),
        resolveAgent: async (id) =>
          this.agents.has(id) || this.stored.has(id)
            ? { agent: this.#agent(id) }
            : { error: remoteError('session/not-found', id) },
      },
      sessionQuery: {
        ...(this.generation === 'late' && { observeSession: async (id) => this.#lend(id) }),
        readSession: async (id) => this.#copy(id),
        readTitle: async (id) => this.#agent(id).session.last('session/title'),
        listSessions: async () =>
          [...[...this.agents.values()].map(({ session }) => session), ...this.stored.values()].map(({ header }) => ({
            header,
          })),
      },
      workspaceRegistry: { list: () => [this.workspace], archivedSessionIds: this.archived },
      permissionPresets: {
        names: Object.keys(PRESETS),
        resolve: (name) => PRESETS[name],
        set: (session, name) => this.setPermissions(session, name),
      },
      sandboxPolicy: { workspaceRoot: '/', resolve: ({ session }) => ({ workspaceRoot: session.header.cwd }) },
      agentDefaultModel: {
        currentSelection: () => ({ ...this.defaultModel }),
        saveSelection: (choice) => this.#saveDefault(choice),
      },
      attachments: { readImage: async (ref) => ({ ref, data: Buffer.from(ref.attachmentId, 'base64') }) },
      llm: {
        listProviders: () => [{ id: 'deepseek', name: 'DeepSeek' }],
        listModels: async () => Object.keys(MODELS).map((id) => ({ id, name: id })),
        resolveCallConfig: async (choice) =>
          choice.model in MODELS ? choice : Promise.reject(new Error('unknown model')),
        resolveModelInfo: async (_provider, model) => ({ inputModalities: MODELS[model] }),
      },
      systemPrompt: { section: (section) => entry(this.#sections, section.name, section) },
      tools: {
        // Each preset registers DSH's own tools for its agents alone.
        get: (name, scope) => this.tools.get(name) ?? (scope && this.presetTools.has(name) ? { name } : undefined),
        guard: (guard) => entry(this.#guards, guard, guard),
        register: (tool) => {
          if (typeof tool.output?.render !== 'function') throw new TypeError('a tool must declare its output');
          return entry(this.tools, tool.name, tool);
        },
      },
    };
  }
}
