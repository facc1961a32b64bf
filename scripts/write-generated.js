// `npm run generate`. The build does the same by itself.
import { generate } from './generate/index.js';

generate();
