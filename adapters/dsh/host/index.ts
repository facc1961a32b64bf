import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { API_PATH } from '../../../host/contract/api.js';
import { messageOf } from '../../../host/contract/errors.js';
import type { Problem } from '../../../host/contract/wording/problems.js';
import { createHost } from '../../../host/create-host.js';
import { fileRoute } from '../../../host/http/file-route.js';
import type { Route } from '../../../host/http/route.js';
import type { Context } from '../cordis.js';
import { agentPort } from './sessions/agent-port.js';
import { branchPort } from './branches/port.js';
import { checkpointPort } from './checkpoints/port.js';
import { optionsOf, type Config } from './config.js';
import { diagnose } from './diagnosis.js';
import { guidancePort } from './guidance-port.js';
import { messagePort } from './sessions/message-port.js';
import { observerPort } from './observer/port.js';
import { offerToRuntime } from './offerings.js';
import { installedOriginals, watchOriginals } from './originals.js';
import { ChildAgents } from './seams/child-agents.js';
import { followLogs } from './seams/log/history.js';
import { mountRoutes } from './seams/routes.js';
import { sessionPort } from './sessions/session-port.js';
import { workspacePort } from './seams/workspaces.js';

export type { Config };

export const name = 'review-kit';

/** Empty, because a service that some profile lacks would stop DSH from starting. */
export const inject: string[] = [];

/** Built beside this module. DSH 0.1 serves nothing of a plugin but its client script. */
const ASSETS = ['client-views.js', 'markdown-worker.js', 'diagrams.js', 'formulas.js'];

function dataDirOf(ctx: Context): string {
  const homePath = ctx.get('dshHomePath') as ((...segments: string[]) => string) | undefined;
  if (homePath) return homePath('dsh-review-kit');
  const home = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh';
  return resolve(
    home.replace(/^~(?=$|[\\/])/, () => homedir()),
    'dsh-review-kit',
  );
}

function start(ctx: Context, config: Config): void {
  const problems = new Map<string, Problem>();
  const report = (problem: Problem): void => void problems.set(problem.message, problem);
  const dataDir = dataDirOf(ctx);
  const children = new ChildAgents(ctx);
  const host = createHost({
    dataDir,
    importFrom: dirname(dataDir),
    ...optionsOf(config, report),
    ports: {
      workspaces: workspacePort(ctx),
      agent: agentPort(ctx, report),
      guidance: guidancePort(ctx, report, children),
      sessions: sessionPort(ctx, report),
      messages: messagePort(ctx),
      branches: branchPort(ctx, report),
      checkpoints: checkpointPort(ctx, report, children, dirname(dataDir)),
      observer: observerPort(ctx, report),
      diagnose: () => diagnose(ctx, problems.values()),
    },
  });
  ctx.effect(() => () => host.close());
  followLogs(ctx, report, () => host.announceStatus());
  offerToRuntime(ctx, host, report);

  const directory = fileURLToPath(new URL('.', import.meta.url));
  const routes = [
    ...host.routes,
    ...ASSETS.map((file) => fileRoute(`/${API_PATH}assets/${file}`, join(directory, file))),
  ];
  /** A path that both plugins register would stop whichever loads second. */
  function routesToServe(): Route[] {
    const installed = installedOriginals(ctx);
    return routes.filter(({ inheritedBy }) => !inheritedBy || !installed.has(inheritedBy));
  }
  mountRoutes(ctx, routesToServe, (follow) => host.onSettingsChange(follow), report);
  watchOriginals(ctx, () => host.announceStatus(), report);
}

/** The host half of the DSH plugin. Never throws, because that would stop DSH from starting. */
export function apply(ctx: Context, config?: Config | null): void {
  try {
    start(ctx, config ?? {});
  } catch (error) {
    console.error(`dsh-review-kit did not start: ${messageOf(error)}`);
  }
}
