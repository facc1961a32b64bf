import * as v from 'valibot';
import type { Changes } from './changes.js';
import { get, typeOnly } from './route.js';

export const routes = {
  changes: get(v.object({ after: v.optional(v.string()) }), typeOnly<Changes>()),
};
