import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { REQUIREMENT_LISTS, type RequirementList, type Requirements } from '../contract/requirements/index.js';
import { wholeNumber } from '../contract/schemas.js';
import { describeIssue } from '../http/input.js';

export interface RecordInput {
  expectedRevision: number;
  sourceVersion: string;
  requirements: Requirements;
}

const MAX_GOAL = 2000;
const MAX_ITEM = 400;
const maxItemsOf = (list: RequirementList): number => (list === 'questions' ? 8 : 16);

const MEANINGS: Record<RequirementList, string> = {
  deliverables: 'What is to be handed over.',
  inScope: 'What the work covers.',
  outOfScope: 'What it must leave alone.',
  constraints: 'Rules that the user set.',
  acceptance: 'How to tell that it is done.',
  assumptions: 'What you assume and the user did not say.',
  questions: 'What is still open.',
};

const text = (max: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.trim(), v.nonEmpty('must not be empty'), v.maxLength(max, `is over ${max} characters`));
const list = (name: RequirementList): v.GenericSchema<string[] | undefined, string[]> =>
  v.optional(
    v.pipe(v.array(text(MAX_ITEM)), v.maxLength(maxItemsOf(name), `has over ${maxItemsOf(name)} items`)),
    () => [],
  );
const lists = Object.fromEntries(REQUIREMENT_LISTS.map((name) => [name, list(name)])) as Record<
  RequirementList,
  ReturnType<typeof list>
>;

const recordFields = {
  expectedRevision: wholeNumber,
  sourceVersion: text(MAX_ITEM),
  requirements: v.strictObject({ goal: text(MAX_GOAL), ...lists }),
};
const toolInput = v.variant('action', [
  v.strictObject({ action: v.literal('read') }),
  v.strictObject({ action: v.literal('record'), ...recordFields }),
]);
const recordInput = v.strictObject({ action: v.optional(v.literal('record')), ...recordFields });

function parse<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  // Every fault at once saves the model a round for each.
  throw new KitError('MOOD_INVALID', `${result.issues.slice(0, 10).map(describeIssue).join('; ')}.`);
}

export const parseToolInput = (input: unknown): { action: 'read' } | ({ action: 'record' } & RecordInput) =>
  parse(toolInput, input);
export const parseRecordInput = (input: unknown): RecordInput => parse(recordInput, input);

export const TOOL_NAME = 'mood_requirements';

export const TOOL_DESCRIPTION = `Keeps your understanding of the current task, so that it survives compaction and the user can see it. At the start of a substantial task call it with action "read", then with action "record", passing the revision and sourceVersion that you were given. Record again when the user changes the request; a plain "continue" changes nothing. A record replaces the last one whole. Write short conclusions, keep assumptions and open questions apart from what the user asked for, and leave out reasoning and credentials. The record is your interpretation: it confirms nothing and permits nothing.`;

const textSchema = (maxLength: number): object => ({ type: 'string', minLength: 1, maxLength });

/** One flat object, because providers refuse a choice of shapes at the top. */
export const TOOL_PARAMETERS = {
  type: 'object',
  additionalProperties: false,
  required: ['action'],
  properties: {
    action: {
      type: 'string',
      enum: ['read', 'record'],
      description: '"read" takes no other field. "record" needs all three.',
    },
    expectedRevision: { type: 'integer', minimum: 0, description: 'The revision that you last read.' },
    sourceVersion: { ...textSchema(MAX_ITEM), description: 'The sourceVersion that you last read.' },
    requirements: {
      type: 'object',
      additionalProperties: false,
      required: ['goal'],
      properties: {
        goal: textSchema(MAX_GOAL),
        ...Object.fromEntries(
          REQUIREMENT_LISTS.map((name) => [
            name,
            { type: 'array', maxItems: maxItemsOf(name), items: textSchema(MAX_ITEM), description: MEANINGS[name] },
          ]),
        ),
      },
    },
  },
};
