import { define } from '../../foundation/define.js';
import { YskSettings } from './ysk-settings.js';

define('ysk-settings', YskSettings);

export { YskSettings };
