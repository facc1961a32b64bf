import * as v from 'valibot';
import type { Context } from '../../cordis.js';
import type { ChildAgents } from '../seams/child-agents.js';
import { onJobsChanged, runningJobs } from '../seams/jobs.js';
import { LogReader } from '../seams/log/reader.js';
import { isChild, liveSessions, type Session } from '../seams/sessions.js';
import type { Execution } from '../seams/tool-calls.js';
import { effectOf, isCommandTool } from '../seams/tool-effects.js';

function labelOf({ name, arguments: input }: Execution): string {
  if (v.is(v.object({ command: v.string() }), input)) return input.command;
  if (v.is(v.object({ text: v.string() }), input)) return input.text;
  return v.is(v.object({ description: v.string() }), input) ? input.description : name;
}

/** A program that only calls tools does not: each of its calls still meets the gate. */
function actsDirectly({ name, arguments: input }: Execution, session: Session): boolean {
  return effectOf(name, input, LogReader.of(session).calls).kind !== 'none';
}

/** Work that is past the gate: background jobs, and the commands that child agents are in the middle of. */
export class RunningWork {
  readonly #ctx: Context;
  readonly #children: ChildAgents;
  readonly #commands = new Map<Execution, Session>();
  readonly #listeners = new Set<() => void>();

  constructor(root: Context, children: ChildAgents) {
    this.#ctx = root;
    this.#children = children;
    root.on('tools/execute', (execution: Execution, next: () => Promise<unknown>) => this.#follow(execution, next));
    onJobsChanged(root, () => this.#announce());
  }

  of(sessionId: string): string[] {
    const isInFamily = (session: Session): boolean => this.#children.mainSessionOf(session) === sessionId;
    const family = liveSessions(this.#ctx).filter(isInFamily);
    const jobs = family.flatMap(({ header }) => runningJobs(this.#ctx, header.id));
    const commands = [...this.#commands]
      .filter(([call, session]) => isInFamily(session) && actsDirectly(call, session))
      .map(([call]) => labelOf(call));
    // From 0.2 on, a command is a job too.
    return [...jobs, ...commands.filter((command) => !jobs.includes(command))];
  }

  /** Returns a disposer. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async #follow(execution: Execution, next: () => Promise<unknown>): Promise<unknown> {
    const { name, agent } = execution;
    if (!agent || !isChild(agent.session.header) || !isCommandTool(name)) return next();
    this.#commands.set(execution, agent.session);
    this.#announce();
    try {
      return await next();
    } finally {
      this.#commands.delete(execution);
      this.#announce();
    }
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}
