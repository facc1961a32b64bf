import { KitError } from '../contract/errors.js';
import type { FeatureTool } from '../feature.js';
import type { Sessions } from '../sessions/index.js';
import { parseToolInput } from './tool-input.js';

const DESCRIPTION =
  'Memory across sessions. "propose" short, self-contained items whenever the user says to remember something; the user approves them on a card. "search" this project\'s memories and past session reviews by keywords.';

/** One flat object, because providers refuse a choice of shapes at the top. */
const PARAMETERS = {
  type: 'object',
  required: ['action'],
  properties: {
    action: { type: 'string', enum: ['propose', 'search'] },
    items: { type: 'array', items: { type: 'string' } },
    query: { type: 'string' },
  },
};

export interface MemoryAccess {
  isOn(): boolean;
  propose(sessionId: string, folder: string, items: string[]): Promise<void>;
  search(folder: string, query: string): Promise<object>;
}

export function memoryTool(sessions: Sessions, memory: MemoryAccess): FeatureTool {
  return {
    name: 'session_memory',
    description: DESCRIPTION,
    parameters: PARAMETERS,
    isForMainAgents: true,
    async run(input, sessionId) {
      if (!memory.isOn()) throw new KitError('FEATURE_OFF', 'Memory is switched off.');
      if (sessionId === undefined) throw new KitError('SESSION_NOT_FOUND', 'Only an agent can call this tool.');
      const { isChildAgent, project: folder } = await sessions.read(sessionId);
      if (isChildAgent) throw new KitError('FORBIDDEN', 'Only the main agent can use this tool. Report it instead.');
      const call = parseToolInput(input);
      if (call.action === 'search') return memory.search(folder, call.query);
      await memory.propose(sessionId, folder, call.items);
      return {
        proposed: call.items,
        stored: false,
        note: "Nothing is remembered yet. The user decides on a card in this session's web page. Tell them so, and go on without waiting.",
      };
    },
  };
}
