import { threadId } from 'node:worker_threads';
import { KitError } from '../../host/contract/errors.ts';
import { serve } from '../../host/storage/worker-server.ts';

serve({
  add: (a, b) => a + b,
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
