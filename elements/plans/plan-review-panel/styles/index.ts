import { sheetStyles } from '../../../feedback/markdown/styles.js';
import { feedbackStyles } from '../../../feedback/styles/index.js';
import { frameStyles } from '../../../feedback/styles/frame.js';
import { headerStyles } from '../../../feedback/styles/header.js';
import { stateStyles } from '../../record-state.js';
import { pastStyles } from '../past/styles.js';
import { collapsedStyles } from './collapsed.js';
import { otherPlansStyles } from './other-plans.js';
import { outlineStyles } from './outline.js';

export const panelStyles = [
  feedbackStyles,
  sheetStyles,
  frameStyles,
  headerStyles,
  outlineStyles,
  otherPlansStyles,
  stateStyles,
  pastStyles,
  collapsedStyles,
];
