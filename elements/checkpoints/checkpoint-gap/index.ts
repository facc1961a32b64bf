import { define } from '../../foundation/define.js';
import { CheckpointGap } from './checkpoint-gap.js';

define('checkpoint-gap', CheckpointGap);

export { CheckpointGap };
