import { define } from '../../foundation/define.js';
import { YskEvidence } from './ysk-evidence.js';

define('ysk-evidence', YskEvidence);

export { YskEvidence };
