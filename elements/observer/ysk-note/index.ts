import { define } from '../../foundation/define.js';
import { YskNote } from './ysk-note.js';

define('ysk-note', YskNote);

export { YskNote };
