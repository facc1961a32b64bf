import { define } from '../../foundation/define.js';
import { MemoryList } from './memory-list.js';

define('memory-list', MemoryList);

export { MemoryList };
