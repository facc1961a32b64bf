import { failureStyles } from '../../../checkpoints/failure-view.js';
import { frameStyles } from '../../../feedback/styles/frame.js';
import { headerStyles } from '../../../feedback/styles/header.js';
import { feedbackStyles } from '../../../feedback/styles/index.js';
import { invisibleStyles } from '../../../markdown/code/visible-text.js';
import { cardStyles } from './cards.js';
import { criteriaStyles } from './criteria.js';
import { fileStyles } from './files.js';
import { layoutStyles } from './layout.js';
import { treeStyles } from './tree.js';

const shared = [feedbackStyles, frameStyles, headerStyles, failureStyles, invisibleStyles];

export const panelStyles = [shared, layoutStyles, treeStyles, fileStyles, cardStyles, criteriaStyles];
