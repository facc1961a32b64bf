import { workerData } from 'node:worker_threads';
import { serve } from '../../storage/worker-server.js';
import { Searcher, type Folders } from './searcher.js';

serve(new Searcher(workerData as Folders));
