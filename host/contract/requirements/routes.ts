import { get, typeOnly } from '../route.js';
import { sessionQuery } from '../schemas.js';
import type { RequirementsView } from './index.js';

export const routes = {
  requirements: get(sessionQuery, typeOnly<RequirementsView>()),
};
