import { get, typeOnly } from '../route.js';
import { noInput } from '../schemas.js';
import type { ImportSummary } from './index.js';

export const routes = {
  imports: get(noInput, typeOnly<{ imports: ImportSummary[] }>()),
};
