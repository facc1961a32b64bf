import { define } from '../../foundation/define.js';
import { TurnChanges } from './turn-changes.js';

define('turn-changes', TurnChanges);

export { TurnChanges };
