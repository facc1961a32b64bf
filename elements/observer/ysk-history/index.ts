import { define } from '../../foundation/define.js';
import '../../markdown/markdown-view/index.js';
import { YskHistory } from './ysk-history.js';

define('ysk-history', YskHistory);

export { YskHistory };
