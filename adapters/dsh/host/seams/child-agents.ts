import type { Context } from '../../cordis.js';
import { safely, type Report } from './services.js';
import { isChild, liveSession, type Agent, type Session } from './sessions.js';

/** Keeps a tool out of the requests of child agents. Returns a function that stops doing so for later ones. */
export function hideFromChildAgents(ctx: Context, tool: string, report: Report): () => unknown {
  const hiding = new WeakSet<Agent>();
  // `agent/pre-step` would be one request late.
  return ctx.on('agent/inbox/claimed', ({ agent }: { agent: Agent & { ctx: Context } }) => {
    if (!isChild(agent.session.header) || hiding.has(agent)) return;
    hiding.add(agent);
    safely(report, { en: `Hiding ${tool} from a child agent`, zh: `对子智能体隐藏 ${tool} ` }, () => {
      const tools = agent.ctx.get('tools') as { restrict(filter: { deny: string[] }): unknown };
      tools.restrict({ deny: [tool] });
    });
  });
}

/** Which main session each child agent works for. */
export class ChildAgents {
  readonly #ctx: Context;
  /** Each child's parent. It is remembered, since a child can go on after the one that started it is unloaded. */
  readonly #parents = new Map<string, string>();

  constructor(ctx: Context) {
    this.#ctx = ctx;
    ctx.on('session/created', (session: Session) => void this.#parentOf(session));
  }

  /** For a main session, its own id. */
  mainSessionOf(session: Session): string {
    const line = [session.header.id];
    let parent = this.#parentOf(session);
    while (parent !== undefined && !line.includes(parent)) {
      line.push(parent);
      const loaded = liveSession(this.#ctx, parent);
      parent = loaded ? this.#parentOf(loaded) : this.#parents.get(parent);
    }
    return line.at(-1) ?? session.header.id;
  }

  #parentOf({ header }: Session): string | undefined {
    if (isChild(header) && header.parentSession !== undefined) this.#parents.set(header.id, header.parentSession);
    return this.#parents.get(header.id);
  }
}
