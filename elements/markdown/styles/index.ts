import { fileLinkStyles } from '../files/styles.js';
import { codeColourStyles, invisibleStyles } from './code.js';
import { extraStyles } from './extras.js';
import { layoutStyles } from './layout.js';
import { markStyles } from './marks.js';
import { proseStyles } from './prose.js';
import { sourceStyles } from './source.js';

export const documentStyles = [
  proseStyles,
  sourceStyles,
  codeColourStyles,
  invisibleStyles,
  extraStyles,
  layoutStyles,
  markStyles,
  fileLinkStyles,
];
