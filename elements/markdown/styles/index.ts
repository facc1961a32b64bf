import { layoutStyles } from './layout.js';
import { markStyles } from './marks.js';
import { proseStyles } from './prose.js';
import { sourceStyles } from './source.js';

export const documentStyles = [proseStyles, sourceStyles, layoutStyles, markStyles];
