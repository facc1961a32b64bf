import '../../checkpoints/checkpoint-usage/index.js';
import { define } from '../../foundation/define.js';
import { ReviewKitSettings } from './review-kit-settings.js';

define('review-kit-settings', ReviewKitSettings);

export { ReviewKitSettings };
