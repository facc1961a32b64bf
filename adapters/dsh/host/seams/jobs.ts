import type { Context } from '../../cordis.js';
import { liveAgent, type Agent } from './sessions.js';

interface Job {
  id: string;
  kind: string;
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

const QUIET_EVENTS = new Set(['output', 'progress']);

/** A session's background jobs that have not ended. */
export function unfinishedJobs(ctx: Context, sessionId: string): Job[] {
  const jobs = ctx.get('jobs') as Jobs | undefined;
  const listed = jobs?.list(jobs.events ? sessionId : liveAgent(ctx, sessionId)) ?? [];
  return listed
    .filter(({ owner, ownerSession }) => (ownerSession ?? owner) === sessionId)
    .filter(({ status }) => status === 'running' || status === 'stopping');
}

/** Their labels. */
export function runningJobs(ctx: Context, sessionId: string): string[] {
  return unfinishedJobs(ctx, sessionId).map(({ label }) => label);
}

/** The subscription ends with the context. */
export function onJobsChanged(root: Context, listener: () => void): void {
  root.inject(['jobs'], (ctx) => {
    const jobs = ctx.get('jobs') as Jobs;
    jobs.onJobsChanged?.(listener);
    jobs.events?.subscribe({ owners: 'all' }, ({ type }) => {
      if (!QUIET_EVENTS.has(type)) listener();
    });
  });
}
