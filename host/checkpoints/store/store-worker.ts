import { workerData } from 'node:worker_threads';
import { serve } from '../../storage/worker-server.js';
import type { ProjectSetup } from './options.js';
import { StoreThread } from './store-thread.js';

serve(new StoreThread(workerData as ProjectSetup));
