import { define } from '../../foundation/define.js';
import { RestoreOffer } from './restore-offer.js';

define('restore-offer', RestoreOffer);

export { RestoreOffer };
