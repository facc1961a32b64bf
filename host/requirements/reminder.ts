import type { AgentNote } from '../contract/answer.js';
import { REQUIREMENT_LISTS, type RequirementList, type TaskContract } from '../contract/requirements.js';
import type { AgentMemory } from '../ports.js';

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

/** The record as a note, unless the agent can still see this revision whole. It says nothing that changes between steps. */
export function reminderOf(contract: TaskContract, memory: AgentMemory): AgentNote | undefined {
  const { revision, goal } = contract;
  const asInResult = JSON.stringify(contract, ['revision', 'goal', ...REQUIREMENT_LISTS]).slice(1, -1);
  const lists = REQUIREMENT_LISTS.filter((name) => contract[name].length > 0);
  const text = [
    `${HEADING} (revision ${revision})`,
    'You saved this with mood_requirements. It is your understanding, not a confirmation or a permission. Where a message of the user says otherwise, follow the user and record again.',
    `Goal: ${goal}`,
    ...lists.map((name) => [`${LABELS[name]}:`, ...contract[name].map((item) => `- ${item}`)].join('\n')),
  ].join('\n\n');
  if (memory.lastNote(HEADING) === text || memory.hasResult(asInResult)) return undefined;
  return { summary: `Requirements, revision ${revision}`, text };
}
