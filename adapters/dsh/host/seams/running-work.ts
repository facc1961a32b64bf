import * as v from 'valibot';
import type { Context } from '../../cordis.js';
import type { Lineage } from './lineage.js';
import { LogReader } from '../sessions/log-reader.js';
import { isChild, liveAgent, type Agent, type Session } from './sessions.js';
import { effectOf, isCommandTool } from './tool-effects.js';

interface Job {
  label: string;
  status: string;
  /** 0.1 has the first, and later releases the second. A job with neither belongs to no session. */
  ownerSession?: string;
  owner?: string;
}

/** 0.1 has `onJobsChanged`, and lists by agent. Later releases have `events`, and list by session id. */
interface Jobs {
  list(caller: Agent | string | undefined): Job[];
  onJobsChanged?(listener: () => void): unknown;
  events?: { subscribe(filter: { owners: 'all' }, listener: (event: { type: string }) => void): unknown };
}

interface Execution {
  name: string;
  arguments: unknown;
  agent?: Agent;
}

const QUIET_JOB_EVENTS = new Set(['output', 'progress']);

function labelOf({ name, arguments: input }: Execution): string {
  if (v.is(v.object({ command: v.string() }), input)) return input.command;
  return v.is(v.object({ description: v.string() }), input) ? input.description : name;
}

/** A program that only calls tools does not: each of its calls still meets the guard. */
function actsDirectly({ name, arguments: input }: Execution, session: Session): boolean {
  return effectOf(name, input, LogReader.caughtUp(session)).kind !== 'none';
}

/** Work that is past the guard: background jobs, and the commands that child agents are in the middle of. */
export class RunningWork {
  readonly #ctx: Context;
  readonly #lineage: Lineage;
  readonly #commands = new Map<Execution, Session>();
  readonly #listeners = new Set<() => void>();

  constructor(root: Context, lineage: Lineage) {
    this.#ctx = root;
    this.#lineage = lineage;
    root.on('tools/execute', (execution: Execution, next: () => Promise<unknown>) => this.#follow(execution, next));
    // Both subscriptions end with the context that made them.
    root.inject(['jobs'], (ctx) => {
      const jobs = ctx.get('jobs') as Jobs;
      jobs.onJobsChanged?.(() => this.#announce());
      jobs.events?.subscribe({ owners: 'all' }, ({ type }) => QUIET_JOB_EVENTS.has(type) || this.#announce());
    });
  }

  of(sessionId: string): string[] {
    const isInFamily = (session: Session): boolean => this.#lineage.mainSessionOf(session) === sessionId;
    const loaded = (this.#ctx.get('sessions') as { list(): Session[] } | undefined)?.list() ?? [];
    const jobs = loaded.filter(isInFamily).flatMap(({ header }) => this.#jobsOf(header.id));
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

  #jobsOf(sessionId: string): string[] {
    const jobs = this.#ctx.get('jobs') as Jobs | undefined;
    const listed = jobs?.list(jobs.events ? sessionId : liveAgent(this.#ctx, sessionId)) ?? [];
    return listed
      .filter(({ owner, ownerSession }) => (ownerSession ?? owner) === sessionId)
      .filter(({ status }) => status === 'running' || status === 'stopping')
      .map(({ label }) => label);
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
