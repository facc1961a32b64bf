import { define } from '../../foundation/define.js';
import { CheckpointUsage } from './checkpoint-usage.js';

define('checkpoint-usage', CheckpointUsage);

export { CheckpointUsage };
