import { join } from 'node:path';
import { root } from '../support/paths.js';

/** By major version, the esbuild options that bundle with that React. */
export const REACT_VERSIONS = {
  18: {},
  19: { alias: { react: join(root, 'node_modules/react-19'), 'react-dom': join(root, 'node_modules/react-dom-19') } },
};
