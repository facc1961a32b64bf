import type { Diagnosis, FeatureId } from '../../host/contract/status.js';
import type { Application, FunctionName } from './application.js';

const FUNCTIONS: Record<FunctionName, { found: string; missing: string }> = {
  read: { found: 'conversations', missing: 'no conversation can be read' },
  send: { found: 'feedback, reviews and the messages of branches', missing: 'the kit cannot start a turn' },
  fork: { found: 'branches', missing: 'no message can be edited or retried' },
  complete: { found: 'notes', missing: 'no model can be called for notes' },
  folder: {
    found: 'checkpoints, plan files and projects',
    missing: 'no file is saved, compared or read, and sessions have no project',
  },
};

const NEEDS: Record<FeatureId, FunctionName[]> = {
  planReview: [],
  changeReview: ['read', 'send'],
  checkpoints: ['read', 'folder'],
  branches: ['read', 'send', 'fork'],
  clarify: ['read'],
  requirements: ['read'],
  observer: ['read', 'complete'],
  reviews: ['read', 'send'],
  memory: ['read'],
};

/** Names each function that the application left out, and what is off for want of it. */
export function diagnosisOf(application: Application): Diagnosis {
  const seams = (Object.keys(FUNCTIONS) as FunctionName[]).map((name) => {
    const found = application.has(name);
    return { name: `${name}()`, found, detail: FUNCTIONS[name][found ? 'found' : 'missing'] };
  });
  const off: Diagnosis['off'] = {};
  for (const [feature, needs] of Object.entries(NEEDS) as [FeatureId, FunctionName[]][]) {
    const lacking = needs.filter((name) => !application.has(name)).map((name) => `${name}()`);
    if (lacking.length > 0) off[feature] = { kind: 'seam-missing', seam: lacking.join(', ') };
  }
  return { seams, off, problems: [] };
}
