import { define } from '../../foundation/define.js';
import { MarkdownDiff } from './markdown-diff.js';

define('markdown-diff', MarkdownDiff);

export { MarkdownDiff };
