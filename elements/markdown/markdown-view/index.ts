import { define } from '../../foundation/define.js';
import { MarkdownView } from './markdown-view.js';

define('markdown-view', MarkdownView);

export { MarkdownView };
