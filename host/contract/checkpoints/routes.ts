import * as v from 'valibot';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, noInput, sessionQuery } from '../schemas.js';
import { hash } from './schemas.js';
import type { FileContent } from './states.js';
import type { FolderRefusal, ProjectUsage, TurnCheckpoint } from './turns.js';

export const routes = {
  checkpoints: get(sessionQuery, typeOnly<{ turns: TurnCheckpoint[]; refusal?: FolderRefusal | undefined }>()),
  'checkpoints/content': get(v.object({ sessionId: identifier, hash }), typeOnly<{ content: FileContent }>()),
  'checkpoints/usage': get(noInput, typeOnly<{ projects: ProjectUsage[]; maxBytes: number; isPaused: boolean }>()),
  'checkpoints/clear': post(v.strictObject({ root: v.string() }), nothing),
};
