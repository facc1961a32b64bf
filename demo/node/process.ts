import { EventEmitter } from 'node:events';

/** New at each load of the page, so that the host takes over the locks that the last load left behind. */
const pid = Math.ceil(Math.random() * 2 ** 30);

export default Object.assign(new EventEmitter(), {
  pid,
  platform: 'linux',
  env: {},
  execPath: '/usr/bin/node',
  cwd: (): string => '/',
  nextTick: (work: (...values: unknown[]) => void, ...values: unknown[]): void => queueMicrotask(() => work(...values)),
  kill(other: number): void {
    if (other !== pid) throw Object.assign(new Error('There is no such process.'), { code: 'ESRCH' });
  },
});
