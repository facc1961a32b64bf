import type { Context } from '../../cordis.js';
import { isChild, liveSession, type Session } from './sessions.js';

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
