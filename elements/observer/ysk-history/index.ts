import { define } from '../../foundation/define.js';
import { YskHistory } from './ysk-history.js';

define('ysk-history', YskHistory);

export { YskHistory };
