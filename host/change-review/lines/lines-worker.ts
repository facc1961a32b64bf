import { serve } from '../../storage/worker-server.js';
import { lineWork } from './work.js';

serve(lineWork);
