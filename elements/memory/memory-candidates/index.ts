import { define } from '../../foundation/define.js';
import { MemoryCandidates } from './memory-candidates.js';

define('memory-candidates', MemoryCandidates);

export { MemoryCandidates };
