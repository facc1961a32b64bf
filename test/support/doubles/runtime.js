// DSH 0.2's agent-facing services, from deepseek-ai/deepseek-harness:
//   packages/api/session-controller/src/commands.ts@00a2e76, index.ts@eb0a43c and @01f8ec7   forks, prompts, models
//   packages/api/session-controller/src/model-selection-projection.ts@eb0a43c                an early model choice
//   packages/interaction/permission-presets/src/index.ts@5e7206f                             permissions
//   packages/core/agent-default-model/src/index.ts@8b0966c                                   ordered saves
//   packages/session-query/session-query/src/index.ts@79015b1                                stored sessions
//   packages/goal/goal/src/index.ts@214c7f4                                                  goals
//   packages/core/tools/README.md@032cd27, packages/core/system-prompt/README.md@2d5b444     tools and sections
//   packages/jobs/jobs/src/index.ts, view.ts and types.ts@eb0a43c                            background jobs
import { Agent, Session } from './sessions.js';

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
  archived = [];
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
  #jobs = [];
  #jobListeners = new Map();
  #guards = new Map();
  #sections = new Map();
  #saves = Promise.resolve();
  #ctx;

  constructor(ctx, generation, directory) {
    [this.#ctx, this.generation] = [ctx, generation];
    this.workspace = { id: 'w', path: directory, sessionIds: [] };
  }

  start(header, seed) {
    const session = new Session(
      this.#ctx,
      { id: `session-${crypto.randomUUID()}`, cwd: this.workspace.path, isSeeded: Boolean(seed), ...header },
      seed,
    );
    const agent = new Agent(this.#ctx, this, session);
    if (this.generation === 'late') agent.model = { current: () => this.modelOf(agent) };
    this.agents.set(agent.id, agent);
    this.workspace.sessionIds.push(agent.id);
    if (!seed) this.setPermissions(session, 'workspace-write');
    this.#ctx.emit('session/created', session);
    return agent;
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
    const job = { kind: 'bash', label, owner, status: 'running' };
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
    const reason = [...this.#guards.values()].map((guard) => guard(call)).find((given) => given !== undefined);
    const result = reason === undefined ? await this.#ctx.waterfall('tools/execute', call, dispatch) : failure(reason);
    this.#ctx.emit('tools/result', call, result);
    return result;
  }

  #agent(sessionId) {
    if (!this.agents.has(sessionId)) throw remoteError('session/not-found', `session "${sessionId}" not found`);
    return this.agents.get(sessionId);
  }

  #saveDefault(choice) {
    return (this.#saves = this.#saves
      .then(() => new Promise((resolve) => setTimeout(resolve, 10)))
      .then(() => void (this.defaultModel = choice)));
  }

  get #commands() {
    return {
      create: ({ workspaceId, cwd, agentPreset }) => {
        if (workspaceId !== undefined && cwd !== undefined) throw remoteError('gateway/bad-request', 'not both');
        return { sessionId: this.start({ agentPreset }).id };
      },
      fork: ({ sessionId, atSeq }) => {
        const events = this.#agent(sessionId).session.snapshotEvents();
        if (events[atSeq]?.seq !== atSeq)
          throw remoteError('session/fork-unavailable', `event ${atSeq} does not exist`);
        this.cuts.push(atSeq);
        // Later releases record no parent.
        return {
          sessionId: this.start(this.generation === 'early' && { parentSession: sessionId }, events.slice(0, atSeq + 1))
            .id,
        };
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
        if (failure) throw typeof failure === 'function' ? failure(command(...request)) : failure;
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
      agentPresets: { serviceFor: () => undefined },
      sessionController: {
        ...Object.fromEntries(Object.entries(this.#commands).map(failing)),
        resolveAgent: async (id) =>
          this.agents.has(id) ? { agent: this.agents.get(id) } : { error: remoteError('session/not-found', id) },
      },
      sessionQuery: {
        readSession: (id) => Promise.reject(remoteError('SESSION_QUERY_SESSION_NOT_FOUND', id)),
        readTitle: async (id) => this.#agent(id).session.last('session/title'),
        listSessions: async () => [...this.agents.values()].map(({ session }) => ({ header: session.header })),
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
        guard: (guard) => entry(this.#guards, guard, guard),
        register: (tool) => {
          if (typeof tool.output?.render !== 'function') throw new TypeError('a tool must declare its output');
          return entry(this.tools, tool.name, tool);
        },
      },
    };
  }
}
