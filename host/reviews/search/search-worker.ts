import { workerData } from 'node:worker_threads';
import { serve } from '../../storage/worker-server.js';
import { Searcher } from './searcher.js';

const { dataDir, indexFolder } = workerData as { dataDir: string; indexFolder: string };

serve(new Searcher(dataDir, indexFolder));
