import { KitError } from '../contract/errors.js';
import { oneLine } from '../contract/quote.js';
import type { RequirementsReading } from '../contract/requirements/index.js';
import type { FeatureTool } from '../feature.js';
import type { Overruled } from './agent-changes.js';
import { hasEarlier, personPartOf } from './person-part.js';
import { EARLIER_ITEMS, FOLLOW_THE_USER, RECORD_AGAIN, REPORT_CRITERIA } from './rules.js';
import type { RecordState } from './stored.js';
import { parseToolInput, TOOL_DESCRIPTION, TOOL_NAME, TOOL_PARAMETERS, type CriterionReport } from './tool-input.js';

export interface Outcome extends Partial<Overruled> {
  reading: RequirementsReading;
  /** Undefined before the first record. */
  state: RecordState | undefined;
}

/** What the tool does. */
export interface ToolActions {
  read(sessionId: string): Promise<Outcome>;
  record(sessionId: string, input: unknown, signal?: AbortSignal): Promise<Outcome>;
  /** Resolves to the texts that name no criterion. */
  report(sessionId: string, criteria: CriterionReport[], signal?: AbortSignal): Promise<string[]>;
}

/** What was overruled comes first, since a runtime may cut the middle out of a long result. */
function resultOf({ reading, state, kept = [], leftOut = [] }: Outcome): object {
  if (!state || !reading.requirements) return reading;
  const user = personPartOf(state, reading.revision);
  const notes = [
    kept.length > 0 && 'The items in "kept" are the user\'s, and stay although you left them out or changed them.',
    leftOut.length > 0 && 'The items in "leftOut" were not recorded: the user removed, reworded or answered them.',
    user && FOLLOW_THE_USER,
    hasEarlier(user) && EARLIER_ITEMS,
    RECORD_AGAIN,
    reading.requirements.acceptance.length > 0 && REPORT_CRITERIA,
  ];
  return {
    ...(kept.length > 0 && { kept }),
    ...(leftOut.length > 0 && { leftOut }),
    ...reading,
    ...(user && { user }),
    note: notes.filter(Boolean).join(' '),
  };
}

function reportResultOf(criteria: CriterionReport[], unknown: string[]): object {
  const note = 'The user sees these as your claims. Only they tick a criterion off.';
  const reported = criteria.length - unknown.length;
  if (unknown.length === 0) return { reported, note };
  return {
    reported,
    unknown,
    note: `${note} Those in "unknown" are not in the record now. Read it, and report again.`,
  };
}

export function requirementsTool(actions: ToolActions): FeatureTool {
  async function run(input: unknown, sessionId: string | undefined, signal?: AbortSignal): Promise<object> {
    if (sessionId === undefined) throw new KitError('MOOD_SESSION_NOT_FOUND', 'Only an agent can call this tool.');
    const call = parseToolInput(input);
    if (call.action === 'report')
      return reportResultOf(call.criteria, await actions.report(sessionId, call.criteria, signal));
    return resultOf(
      await (call.action === 'read' ? actions.read(sessionId) : actions.record(sessionId, input, signal)),
    );
  }

  return {
    name: TOOL_NAME,
    description: TOOL_DESCRIPTION,
    parameters: TOOL_PARAMETERS,
    run: (input, sessionId, signal) =>
      run(input, sessionId, signal).catch((cause: unknown) => {
        // A runtime shows the model only the message, which may name a field that the model made up.
        throw cause instanceof KitError
          ? new KitError(cause.code, `${cause.code}: ${oneLine(cause.message)}`, { cause })
          : cause;
      }),
  };
}
