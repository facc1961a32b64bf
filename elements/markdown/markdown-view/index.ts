import { define } from '../../foundation/define.js';
import { MarkdownView } from './markdown-view.js';
import { warmUp } from './warm-up.js';

define('markdown-view', MarkdownView);
// Whatever fails here fails again in a real document, which reports it.
if (typeof document !== 'undefined') warmUp().catch(() => undefined);

export { MarkdownView };
