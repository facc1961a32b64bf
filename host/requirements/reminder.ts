import type { AgentNote } from '../contract/answer.js';
import { inQuotes, listItem, oneLine, safeJson } from '../contract/quote.js';
import { REQUIREMENT_LISTS, type RequirementList, type TaskContract } from '../contract/requirements/index.js';
import type { RequirementPart } from '../contract/requirements/items.js';
import type { AgentMemory } from '../ports.js';
import { hasEarlier, type PersonPart, type Standing } from './person-part.js';
import { EARLIER_ITEMS, FOLLOW_THE_USER, REPORT_CRITERIA } from './rules.js';
import { TOOL_NAME } from './tool-input.js';

const HEADING = '# Your recorded requirements';
const STANDINGS: Standing[] = ['written', 'confirmed', 'ticked off'];
const EARLIER = 'for an earlier request';
const NO_PART: PersonPart = { changes: 0, items: [], answers: [], takenOut: [] };

const LABELS: Record<RequirementPart, string> = {
  goal: 'Goal',
  deliverables: 'Deliverables',
  inScope: 'In scope',
  outOfScope: 'Out of scope',
  constraints: 'Constraints',
  acceptance: 'Acceptance criteria',
  assumptions: 'Assumptions',
  questions: 'Open questions',
  answers: 'Answers',
};

/** An item keeps to one line, since a second could pass for a label. An empty one would underline the label. */
function labelledList(label: string, items: string[]): string[] {
  const lines = items.map(oneLine).filter((line) => line.trim() !== '');
  return lines.length > 0 ? [[`${label}:`, ...lines.map(listItem)].join('\n')] : [];
}

function whoseOf({ was, isEarlier }: Pick<PersonPart['items'][number], 'was' | 'isEarlier'>): string {
  return isEarlier ? `${was} by the user ${EARLIER}` : `${was} by the user`;
}

/** Whose an item is shows in the label above it, where no item's own words can claim it. */
function listsOf(name: RequirementList, texts: string[], { items }: PersonPart): string[] {
  const held = items.filter(({ part }) => part === name);
  const agents = texts.filter((text) => !held.some((item) => item.text === text));
  const heldAs = (whose: string): string[] => held.filter((item) => whoseOf(item) === whose).map(({ text }) => text);
  const groups = STANDINGS.flatMap((was) => [whoseOf({ was }), whoseOf({ was, isEarlier: true })]);
  return [
    ...groups.flatMap((whose) => labelledList(`${LABELS[name]} (${whose})`, heldAs(whose))),
    ...labelledList(name === 'assumptions' ? 'Assumptions (yours, not confirmed by the user)' : LABELS[name], agents),
  ];
}

function recordOf(contract: TaskContract, person: PersonPart): string[] {
  const heldGoal = person.items.find(({ part }) => part === 'goal');
  const { proposedGoal } = person;
  return [
    `Goal${heldGoal ? ` (${whoseOf(heldGoal)})` : ''}: ${oneLine(contract.goal)}`,
    ...(proposedGoal === undefined ? [] : [`Goal (yours, for a later request): ${oneLine(proposedGoal)}`]),
    ...REQUIREMENT_LISTS.flatMap((name) => listsOf(name, contract[name], person)),
    ...labelledList(
      "The user's answers, oldest first",
      person.answers.map(
        ({ question, answer, isEarlier }) =>
          `${inQuotes(question)}: ${inQuotes(answer)}${isEarlier ? ` (${EARLIER})` : ''}`,
      ),
    ),
    ...labelledList(
      'Taken out by the user, and no longer part of the record',
      person.takenOut.map(
        ({ part, text, question, was }) =>
          `${LABELS[part]}, ${was}: ${question ? `${inQuotes(question)}: ` : ''}${inQuotes(text)}`,
      ),
    ),
  ];
}

function introductionOf({ readiness, acceptance }: TaskContract, person: PersonPart | undefined): string {
  const sentences = [
    person?.changes
      ? `You saved this with ${TOOL_NAME}, and the user has changed it. This is how it stands now.`
      : `You saved this with ${TOOL_NAME}.`,
    person
      ? `${FOLLOW_THE_USER} The rest is your understanding, not a confirmation or a permission.`
      : 'It is your understanding, not a confirmation or a permission.',
    ...(hasEarlier(person) ? [EARLIER_ITEMS] : []),
    readiness === 'stale'
      ? 'It is out of date: the user has asked or answered something since you recorded. Do not act on your part of it where the conversation or its summary differs. Read and record again.'
      : 'Where a later message of the user says otherwise, follow the user and record again.',
  ];
  return [...sentences, ...(acceptance.length > 0 ? [REPORT_CRITERIA] : [])].join(' ');
}

function isInAResult(contract: TaskContract, person: PersonPart | undefined, memory: AgentMemory): boolean {
  const { revision, goal } = contract;
  const allLists = Object.fromEntries(REQUIREMENT_LISTS.map((name) => [name, contract[name]]));
  // Encoded as the tool's result is.
  const asInResult = safeJson({ revision, goal, ...allLists }).slice(1, -1);
  return memory.hasResult(asInResult) && (!person || memory.hasResult(`"user":${safeJson(person)}`));
}

/** The record as a note, unless the agent can still see this revision whole, with the person's latest change. */
export function reminderOf(contract: TaskContract, memory: AgentMemory, person?: PersonPart): AgentNote | undefined {
  const { revision } = contract;
  const changes = person?.changes ?? 0;
  const heading = `${HEADING} (revision ${revision}${changes > 0 ? `, change ${changes} by the user` : ''})\n`;
  // By these numbers alone, so that going stale appends nothing while the agent can see the message that made it so.
  if (memory.lastNote(heading) !== undefined || isInAResult(contract, person, memory)) return undefined;
  return {
    summary: `Requirements, revision ${revision}${changes > 0 ? ', with your changes' : ''}`,
    text: `${heading}\n${[introductionOf(contract, person), ...recordOf(contract, person ?? NO_PART)].join('\n\n')}`,
  };
}
