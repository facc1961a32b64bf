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

/** With the schema, this is sent with every request, so the fields' names are left to speak for themselves. */
export const TOOL_DESCRIPTION = `Keeps your understanding of the task, for the user to see and to survive compaction. As a substantial task starts, "read" (no other field), then "record" with the revision and sourceVersion that you read. Record again, whole, when the request changes; "continue" changes nothing. Be brief, keep your assumptions and open questions apart from the user's wishes, and omit reasoning and credentials. A record confirms and permits nothing.`;

const textSchema = (maxLength: number): object => ({ type: 'string', maxLength });

/** One flat object, because providers refuse a choice of shapes at the top. */
export const TOOL_PARAMETERS = {
  type: 'object',
  additionalProperties: false,
  required: ['action'],
  properties: {
    action: { type: 'string', enum: ['read', 'record'] },
    expectedRevision: { type: 'integer' },
    sourceVersion: { type: 'string' },
    requirements: {
      type: 'object',
      additionalProperties: false,
      required: ['goal'],
      properties: {
        goal: textSchema(MAX_GOAL),
        ...Object.fromEntries(
          REQUIREMENT_LISTS.map((name) => [
            name,
            { type: 'array', maxItems: maxItemsOf(name), items: textSchema(MAX_ITEM) },
          ]),
        ),
      },
    },
  },
};
