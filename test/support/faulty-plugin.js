import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pluginFolder } from './plugin-folder.js';

/** As a call's description, it makes DSH's `sessions` service throw until that call has a result. */
export const BREAKS_SESSIONS = 'Break the sessions service';

const SOURCE = `
export const inject = ['sessions'];
export function apply(ctx) {
  let isBroken = false;
  const { get } = Object.getPrototypeOf(ctx.sessions);
  ctx.sessions.get = function (id) {
    if (isBroken) throw new Error('the sessions service is broken');
    return get.call(this, id);
  };
  ctx.on('tools/pre-execute', async (call, next) => {
    const decision = await next();
    isBroken = call.arguments.description === ${JSON.stringify(BREAKS_SESSIONS)};
    return decision;
  });
  ctx.on('tools/result', () => void (isBroken = false));
}`;

/** The folder of a plugin that brings that fault. */
export function faultyPlugin() {
  const folder = pluginFolder('faulty-plugin');
  writeFileSync(join(folder, 'host.js'), SOURCE);
  return folder;
}
