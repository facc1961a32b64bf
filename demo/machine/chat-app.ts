// A small chat application on `dsh-review-kit/chat`. Only its model is scripted.
import { existsSync, readFileSync } from 'node:fs';
import { createChat, type Chat, type ChatMessage, type ChatRequest, type ChatTurn } from 'dsh-review-kit/chat';
import { newId } from '../new-id.js';
import { begin, goOn } from '../script/agent.js';
import { STARTING_FILES } from '../script/project.js';
import { prompts } from '../script/prompts.js';
import { callsOf, Scene } from '../script/scene.js';
import { observation } from '../script/writings.js';
import { translator, type Language } from '../sections/exhibit.js';
import { KeptFolder, writeFiles } from './disk.js';
import { stoppingFirst } from './stopping-first.js';
import { EFFECTS, HOME, PROJECT, projectFiles, runTool, TOOLS } from './tools.js';

const STATE_FILE = 'chat.json';
const SYSTEM = { role: 'system', content: `You are a coding agent. The project is in ${PROJECT}.` };
/** So that a visitor can follow the steps. */
const STEP_MS = 350;

export interface Session {
  title: string;
  messages: ChatMessage[];
  /** True from a turn's start to its end, so also for a turn that a reload cut off. */
  isInTurn?: boolean;
}

/** What outlives a reload, beside the project and the host's data. */
interface State {
  sessions: Record<string, Session>;
  current: string;
  /** The script's steps and the host's routes that the visitor has set off. */
  reached: string[];
}

export interface Page {
  language(): Language;
  onChange(): void;
}

const isFinalReply = (message: ChatMessage | undefined): boolean =>
  message?.role === 'assistant' && !message.tool_calls;

const home = new KeptFolder(HOME);

export class ChatApp {
  readonly chat: Chat;
  readonly state: State;
  /** The last request that the model got in each session. */
  readonly requests = new Map<string, ChatRequest>();
  readonly files = projectFiles;
  /** Serves the page's requests. */
  readonly fetch = stoppingFirst(
    (request) => this.chat.fetch(request),
    () => this.#stopAll(),
  );

  readonly #page: Page;
  readonly #turns = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  #isOpening = false;

  private constructor(page: Page, state: State) {
    this.#page = page;
    this.state = state;
    this.chat = createChat({
      dataDir: `${HOME}/.local/share/dsh-review-kit`,
      // No request leaves the page, so there is nobody to refuse.
      admit: () => undefined,
      folder: PROJECT,
      effects: EFFECTS,
      read: (sessionId) => state.sessions[sessionId],
      send: (sessionId, message) => this.#send(sessionId, message),
      fork: (sourceId, messages) => this.#add(messages, this.#sessionOf(sourceId).title),
      complete: (request) => observation(new Scene(request, page.language())),
    });
  }

  /** As the last load of this tab left it, if there was one. */
  static async resume(page: Page): Promise<ChatApp> {
    home.restore();
    if (!existsSync(`${HOME}/${STATE_FILE}`)) return ChatApp.start(page);
    const app = new ChatApp(page, JSON.parse(readFileSync(`${HOME}/${STATE_FILE}`, 'utf8')) as State);
    for (const [sessionId, { isInTurn, messages }] of Object.entries(app.state.sessions))
      if (isInTurn && !isFinalReply(messages.at(-1))) app.#run(sessionId);
    return app;
  }

  /** On a new disk, with the first turn played and the second under way. */
  static async start(page: Page): Promise<ChatApp> {
    home.empty();
    writeFiles(PROJECT, STARTING_FILES);
    const app = new ChatApp(page, { sessions: {}, current: '', reached: [] });
    const sessionId = app.#add([], translator(page.language())('Rate limits', 'API 限流'));
    const { investigate, plan } = prompts(page.language());
    app.#isOpening = true;
    app.state.current = sessionId;
    app.#send(sessionId, { role: 'user', content: investigate });
    await app.#turns.get(sessionId)?.ended;
    app.#send(sessionId, { role: 'user', content: plan });
    return app;
  }

  /** Nothing has been said, answered or saved since the first plan came up. */
  get isUntouched(): boolean {
    const [first, ...others] = Object.values(this.state.sessions);
    const calls = first?.messages.flatMap((message) => callsOf(message, first.messages)) ?? [];
    const hasAnswered = calls.some(({ tool, result }) => tool === 'ask_user_question' && result !== '');
    const hasSaved = this.state.reached.some((mark) => /^(?:drafts|requirements|memories|settings)/.test(mark));
    return others.length === 0 && !hasAnswered && !hasSaved;
  }

  isRunning(sessionId: string): boolean {
    return this.#turns.has(sessionId);
  }

  /** Takes what the person typed. Resolves to the reply of a slash command, if it was one. */
  async submit(sessionId: string, text: string): ReturnType<Chat['command']> {
    const said = await this.chat.command(sessionId, text, { language: this.#page.language() });
    if (!said) this.#send(sessionId, { role: 'user', content: text });
    return said;
  }

  stop(sessionId: string): void {
    this.#turns.get(sessionId)?.stop.abort();
  }

  open(sessionId: string): void {
    this.state.current = sessionId;
    this.#save();
  }

  openNew(): void {
    this.open(this.#add([], translator(this.#page.language())('New session', '新会话')));
  }

  reach(mark: string): void {
    if (this.state.reached.includes(mark)) return;
    this.state.reached.push(mark);
    this.#save();
  }

  async close(): Promise<void> {
    await this.#stopAll();
    await this.chat.close();
  }

  async #stopAll(): Promise<void> {
    const turns = [...this.#turns.values()];
    for (const { stop } of turns) stop.abort();
    await Promise.all(turns.map(({ ended }) => ended));
  }

  #sessionOf(sessionId: string): Session {
    const session = this.state.sessions[sessionId];
    if (!session) throw new Error(`There is no session ${sessionId}.`);
    return session;
  }

  #add(messages: ChatMessage[], title: string): string {
    // New each time, because the browser keeps drafts by session.
    const sessionId = `demo-${newId()}`;
    this.state.sessions[sessionId] = { title, messages };
    this.#save();
    return sessionId;
  }

  #store(sessionId: string, message: ChatMessage): void {
    this.#sessionOf(sessionId).messages.push(message);
    this.#save();
  }

  #save(): void {
    // A reload before the first plan is up starts over.
    if (!this.#isOpening && this.state.current) writeFiles(HOME, { [STATE_FILE]: JSON.stringify(this.state) });
    this.#page.onChange();
  }

  /** One agent at a time, since no file can be restored while another waits in the same folder. */
  #send(sessionId: string, message: ChatMessage): void {
    for (const other of this.#turns.keys()) if (other !== sessionId) this.stop(other);
    this.#store(sessionId, message);
    this.#run(sessionId);
  }

  #run(sessionId: string): void {
    const session = this.#sessionOf(sessionId);
    const stop = new AbortController();
    const ended = this.#takeTurn(sessionId, stop.signal)
      .catch((error: unknown) => stop.signal.aborted || reportError(error))
      .then(() => {
        if (this.#turns.get(sessionId)?.stop !== stop) return;
        this.#turns.delete(sessionId);
        session.isInTurn = false;
        this.#save();
      });
    this.#turns.set(sessionId, { stop, ended });
    session.isInTurn = true;
    this.#save();
  }

  /** Goes on from whatever the session holds, so it also finishes a turn that a reload cut off. */
  async #takeTurn(sessionId: string, signal: AbortSignal): Promise<void> {
    const { messages } = this.#sessionOf(sessionId);
    const turn = await this.chat.startTurn(sessionId, { signal });
    try {
      for (;;) {
        const last = messages.findLast(({ role }) => role !== 'tool');
        if (isFinalReply(last)) return;
        for (const call of last?.tool_calls ?? []) {
          const isAnswered = messages.some(({ tool_call_id: answered }) => answered === call.id);
          if (!isAnswered) this.#store(sessionId, await turn.tool(call, runTool));
        }
        this.#store(sessionId, await this.#callModel(sessionId, turn, last?.role === 'user'));
      }
    } finally {
      await turn.end();
    }
  }

  async #callModel(sessionId: string, turn: ChatTurn, isFirstStep: boolean): Promise<ChatMessage> {
    const { messages } = this.#sessionOf(sessionId);
    if (!this.#isOpening) await new Promise((resolve) => setTimeout(resolve, STEP_MS));
    const request = await turn.step({ model: 'script', messages: [SYSTEM, ...messages], tools: TOOLS });
    this.requests.set(sessionId, request);
    const scene = new Scene(request, this.#page.language());
    const reply = isFirstStep ? begin(scene) : goOn(scene);
    const step = callsOf(reply, [])[0]?.step;
    if (step === 'plan') this.#isOpening = false;
    if (step) this.reach(step);
    return reply;
  }
}
