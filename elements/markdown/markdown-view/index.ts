import { define } from '../../foundation/define.js';
import { MarkdownView } from './markdown-view.js';
import { warmUp } from './warm-up.js';

define('markdown-view', MarkdownView);
warmUp();

export { MarkdownView };
