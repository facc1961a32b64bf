import { messageOf } from '../../host/contract/errors.js';
import type { InterfaceLanguage } from '../../host/contract/language-routes.js';
import { identifier } from '../../host/contract/schemas.js';
import { assembleHost } from '../../host/create-host.js';
import type { CommonOptions } from '../../host/feature.js';
import { Application } from './application.js';
import { Asks } from './asks.js';
import { Hooks } from './hooks.js';
import { Outbox } from './outbox.js';
import { portsOf } from './ports.js';
import { chatRoutes } from './routes.js';
import type { Runtime } from './runtime.js';
import { SessionPool } from './session-pool.js';
import { faultIn } from './shapes.js';
import { Turn } from './turn.js';
import type { Chat, ChatMessage, ChatOptions } from './types.js';

const COMMAND_LINE = /^\s*\/(\S+)([^]*)$/;

const languageOf = (tag: string): InterfaceLanguage => (/^zh(?:$|[^a-z])/i.test(tag) ? 'zh' : 'en');

function checkSessionId(sessionId: string): void {
  const fault = faultIn(identifier, sessionId);
  if (fault) throw new TypeError(`${fault.replace('the input', "A session's id")}.`);
}

/** Makes a host for a chat application, from the functions that the application has. */
export function createChat<Message extends ChatMessage = ChatMessage>(options: ChatOptions<Message>): Chat {
  const application = new Application(options as unknown as ChatOptions);
  /** By session, from the call that starts one until it has ended. */
  const turns = new Map<string, Promise<Turn>>();
  let runtime!: Runtime;
  let isClosed = false;

  function runtimeOf({ storage, changes }: Pick<CommonOptions, 'storage' | 'changes'>): Runtime {
    const { report } = storage;
    const announce = (sessionId: string): void => changes.announce('chat', sessionId);
    const hooks = new Hooks();
    const pool = new SessionPool({ application, hooks, storage, announce });
    return {
      application,
      hooks,
      pool,
      outbox: new Outbox({ application, pool, report, isBusy: (sessionId) => turns.has(sessionId) }),
      asks: new Asks({ hooks, announce, reviewsPlans: () => isOn('planReview') }),
      tools: () => host.tools.filter(({ feature }) => isOn(feature)),
      isOn: (feature) => isOn(feature),
      announce,
      report,
    };
  }

  const { host, isOn } = assembleHost({
    ...options,
    connect(shared) {
      runtime = runtimeOf(shared);
      return { ports: portsOf(runtime), routes: chatRoutes(runtime) };
    },
  });
  const { pool, outbox, announce } = runtime;

  async function begin(sessionId: string, signal: AbortSignal | undefined): Promise<Turn> {
    const onEnd = (): void => void turns.delete(sessionId);
    try {
      const begun = await pool.open(sessionId, async ({ session }) => ({ session, number: await session.beginTurn() }));
      // Checkpoints are filed under the turn's number, so a crash must not free it for another.
      await pool.save(begun.session);
      announce(sessionId);
      return new Turn(runtime, { ...begun, signal, onEnd });
    } catch (error) {
      onEnd();
      throw error;
    }
  }

  return {
    fetch: host.fetch,
    routes: host.routes,
    token: host.token,
    status: () => host.status(),

    async startTurn(sessionId, { signal } = {}) {
      checkSessionId(sessionId);
      if (signal !== undefined && !(signal instanceof AbortSignal))
        throw new TypeError('signal must be an AbortSignal.');
      const earlier = turns.get(sessionId);
      // An application may take a message as soon as it has called `end`, and has stored it by now.
      if (earlier) await Promise.allSettled([earlier.then(({ ended }) => ended)]);
      if (isClosed) throw new Error('The chat is closed, and starts no more turns.');
      if (turns.has(sessionId))
        throw new Error(`The session ${sessionId} is already in a turn. Await turn.end() before you start another.`);
      const turn = begin(sessionId, signal);
      turns.set(sessionId, turn);
      return turn;
    },

    async command(sessionId, text, { language } = {}) {
      checkSessionId(sessionId);
      const [, name, rest = ''] = COMMAND_LINE.exec(typeof text === 'string' ? text : '') ?? [];
      const input = rest.trim();
      const command = host.commands.find((offered) => offered.name === name);
      // With words after it, a command that takes none is a message.
      if (!command || (input !== '' && command.hint === undefined)) return undefined;
      try {
        return {
          text: await command.run(input, sessionId, language ? languageOf(language) : undefined),
          failed: false,
        };
      } catch (error) {
        return { text: messageOf(error), failed: true };
      }
    },

    async close() {
      isClosed = true;
      outbox.close();
      await Promise.allSettled([...turns.values()].map(async (turn) => (await turn).end(new Error('closed'))));
      await host.close();
      await pool.idle();
    },
  };
}
