import { KitError } from '../contract/errors.js';
import { oneLine } from '../contract/quote.js';
import type { RequirementsReading } from '../contract/requirements/index.js';
import type { FeatureTool } from '../feature.js';
import { parseToolInput, TOOL_DESCRIPTION, TOOL_NAME, TOOL_PARAMETERS } from './tool-input.js';

/** What the tool does. */
export interface RequirementsAccess {
  /** Works for sessions that are not loaded too. */
  read(sessionId: string): Promise<RequirementsReading>;
  /** Checks its input itself. */
  record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<RequirementsReading>;
}

export function requirementsTool(access: RequirementsAccess): FeatureTool {
  return {
    name: TOOL_NAME,
    description: TOOL_DESCRIPTION,
    parameters: TOOL_PARAMETERS,
    async run(input, sessionId, signal) {
      try {
        if (sessionId === undefined) throw new KitError('MOOD_SESSION_NOT_FOUND', 'Only an agent can call this tool.');
        const { action } = parseToolInput(input);
        return await (action === 'read' ? access.read(sessionId) : access.record(sessionId, input, signal));
      } catch (cause) {
        // A runtime shows the model only the message, which may name a field that the model made up.
        throw cause instanceof KitError
          ? new KitError(cause.code, `${cause.code}: ${oneLine(cause.message)}`, { cause })
          : cause;
      }
    },
  };
}
