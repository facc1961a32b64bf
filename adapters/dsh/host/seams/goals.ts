import type { LoggedCommand } from '../../../../host/sessions/log.js';
import type { Context } from '../../cordis.js';
import { LogReader } from './log/reader.js';
import type { Agent } from './sessions.js';

interface Goals {
  get(agent: Agent): { id: string; revision: number; phase: string; activation: string } | undefined;
  disarm(agent: Agent): unknown;
  clear(agent: Agent, goal: { id: string; revision: number }): unknown;
  resume(agent: Agent, goal: { id: string; revision: number }): unknown;
}

/** A `/goal` that was typed while a turn ran lies inside that turn, so a fork that keeps the turn has its goal. */
export function clearGoalOf(ctx: Context, fork: Agent, { id, name, input = '' }: LoggedCommand): void {
  const isNewGoal = name === 'goal' && !/^(?:edit\s|resume$)/i.test(input);
  if (!isNewGoal || !LogReader.of(fork.session).commands.runs.has(id)) return;
  const goals = ctx.get('goals') as Goals | undefined;
  const goal = goals?.get(fork);
  if (goal) goals?.clear(fork, { id: goal.id, revision: goal.revision });
}

/** A fork's goal starts no round until it is resumed, which `/goal edit` does not do. */
export function armGoal(ctx: Context, fork: Agent): void {
  const goals = ctx.get('goals') as Goals | undefined;
  const goal = goals?.get(fork);
  if (goal?.phase === 'active' && goal.activation !== 'armed')
    goals?.resume(fork, { id: goal.id, revision: goal.revision });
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
