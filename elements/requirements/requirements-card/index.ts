import { define } from '../../foundation/define.js';
import { RequirementsCard } from './requirements-card.js';

define('requirements-card', RequirementsCard);

export { RequirementsCard };
