import { commonStyles } from './common.js';
import { helpStyles } from './help.js';
import { railStyles } from './rail.js';

/** For an element that renders the views of a feedback session. A surface's styles go after them. */
export const feedbackStyles = [commonStyles, railStyles, helpStyles];
