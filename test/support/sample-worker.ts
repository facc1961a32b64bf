import { threadId } from 'node:worker_threads';
import { KitError } from '../../host/contract/errors.js';
import { serve } from '../../host/storage/worker-server.js';

serve({
  add: (a: number, b: number) => a + b,
  threadId: () => threadId,
  refuse() {
    throw new KitError('NOT_FOUND', 'There is none.');
  },
  failAsDisk() {
    throw Object.assign(new Error('No space.'), { code: 'ENOSPC' });
  },
  uncopyable: () => () => undefined,
  exit: () => process.exit(1),
  crash: () =>
    new Promise(() =>
      setTimeout(() => {
        throw new Error('Crashed.');
      }),
    ),
});
