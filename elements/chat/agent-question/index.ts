import '../../markdown/markdown-view/index.js';
import '../../plans/plan-review-panel/index.js';
import '../../requirements/requirements-card/index.js';
import { define } from '../../foundation/define.js';
import { AgentQuestion } from './agent-question.js';

define('agent-question', AgentQuestion);

export { AgentQuestion };
