import { define } from '../../foundation/define.js';
import { CodeDiff } from './code-diff.js';

define('code-diff', CodeDiff);

export { CodeDiff };
