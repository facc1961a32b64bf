import type { Context } from '../../cordis.js';
import type { Agent } from './sessions.js';

interface Goals {
  get(agent: Agent): { id: string; revision: number; phase: string; activation: string } | undefined;
  disarm(agent: Agent): unknown;
  resume(agent: Agent, goal: { id: string; revision: number }): unknown;
}

/** Keeps goals from starting further rounds. Only one that was held here is resumed here. */
export class GoalHolds {
  readonly #ctx: Context;
  readonly #held = new WeakSet<Agent>();

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  set(agent: Agent, isHeld: boolean): void {
    const goals = this.#ctx.get('goals') as Goals | undefined;
    const goal = goals?.get(agent);
    if (!goals || goal?.phase !== 'active') return;
    const isArmed = goal.activation === 'armed';
    if (isHeld) {
      if (!isArmed) return;
      this.#held.add(agent);
      goals.disarm(agent);
      return;
    }
    const wasHeld = this.#held.delete(agent);
    if (wasHeld && !isArmed) goals.resume(agent, { id: goal.id, revision: goal.revision });
  }
}
