import type { AgentNote } from '../contract/answer.js';
import { listItem, oneLine, safeJson } from '../contract/quote.js';
import { REQUIREMENT_LISTS, type RequirementList, type TaskContract } from '../contract/requirements/index.js';
import type { AgentMemory } from '../ports.js';
import { TOOL_NAME } from './tool-input.js';

const HEADING = '# Your recorded requirements';

const LABELS: Record<RequirementList, string> = {
  deliverables: 'Deliverables',
  inScope: 'In scope',
  outOfScope: 'Out of scope',
  constraints: 'Constraints',
  acceptance: 'Acceptance criteria',
  assumptions: 'Assumptions (yours, not confirmed by the user)',
  questions: 'Open questions',
};

/** An item keeps to one line, since a second could pass for a label. An empty one would underline the label. */
function labelledList(name: RequirementList, items: string[]): string[] {
  const lines = items.map(oneLine).filter((line) => line.trim() !== '');
  return lines.length > 0 ? [[`${LABELS[name]}:`, ...lines.map(listItem)].join('\n')] : [];
}

/** The record as a note, unless the agent can still see this revision whole. */
export function reminderOf(contract: TaskContract, memory: AgentMemory): AgentNote | undefined {
  const { revision, goal } = contract;
  const allLists = Object.fromEntries(REQUIREMENT_LISTS.map((name) => [name, contract[name]]));
  // Encoded as the tool's result is.
  const asInResult = safeJson({ revision, goal, ...allLists }).slice(1, -1);
  const heading = `${HEADING} (revision ${revision})\n`;
  // By revision alone, so that going stale appends nothing while the agent can see the message that made it so.
  if (memory.lastNote(heading) !== undefined || memory.hasResult(asInResult)) return undefined;
  const standing =
    contract.readiness === 'stale'
      ? 'It is out of date: the user has asked or answered something since. Do not act on it where the conversation or its summary differs. Read and record again.'
      : 'Where a message of the user says otherwise, follow the user and record again.';
  const parts = [
    `You saved this with ${TOOL_NAME}. It is your understanding, not a confirmation or a permission. ${standing}`,
    `Goal: ${oneLine(goal)}`,
    ...REQUIREMENT_LISTS.flatMap((name) => labelledList(name, contract[name])),
  ];
  return { summary: `Requirements, revision ${revision}`, text: `${heading}\n${parts.join('\n\n')}` };
}
