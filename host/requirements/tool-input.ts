import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { REQUIREMENT_LISTS, type RequirementList, type Requirements } from '../contract/requirements/index.js';
import { maxLengthIn } from '../contract/requirements/items.js';
import { wholeNumber } from '../contract/schemas.js';
import { describeIssue } from '../http/input.js';

export interface RecordInput {
  expectedRevision: number;
  sourceVersion: string;
  requirements: Requirements;
}

export interface CriterionReport {
  text: string;
  met: boolean;
  evidence: string;
}

export type ToolInput =
  { action: 'read' } | ({ action: 'record' } & RecordInput) | { action: 'report'; criteria: CriterionReport[] };

const MAX_GOAL = maxLengthIn('goal');
const MAX_ITEM = maxLengthIn('acceptance');
const MAX_EVIDENCE = 1000;
const MAX_REPORTS = 64;
/** With the person's items, which do not count towards a list's limit. */
const MAX_SENT = 256;

export const maxItemsOf = (list: RequirementList): number => (list === 'questions' ? 8 : 16);
export const tooMany = (list: RequirementList): string => `has over ${maxItemsOf(list)} items`;

const text = (max: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.trim(), v.nonEmpty('must not be empty'), v.maxLength(max, `is over ${max} characters`));
const list = (name: RequirementList): v.GenericSchema<string[] | undefined, string[]> =>
  v.optional(v.pipe(v.array(text(MAX_ITEM)), v.maxLength(MAX_SENT, tooMany(name))), () => []);
const lists = Object.fromEntries(REQUIREMENT_LISTS.map((name) => [name, list(name)])) as Record<
  RequirementList,
  ReturnType<typeof list>
>;

const recordFields = {
  expectedRevision: wholeNumber,
  sourceVersion: text(MAX_ITEM),
  requirements: v.strictObject({ goal: text(MAX_GOAL), ...lists }),
};
const criteria = v.pipe(
  // A note's escapes can make a criterion longer than it is.
  v.array(v.strictObject({ text: text(MAX_GOAL), met: v.boolean(), evidence: text(MAX_EVIDENCE) })),
  v.nonEmpty('must not be empty'),
  v.maxLength(MAX_REPORTS, `has over ${MAX_REPORTS} items`),
);
const toolInput = v.variant('action', [
  v.strictObject({ action: v.literal('read') }),
  v.strictObject({ action: v.literal('record'), ...recordFields }),
  // The schema is flat, so a model may send what a record needs. A report needs neither.
  v.strictObject({
    action: v.literal('report'),
    criteria,
    expectedRevision: v.optional(wholeNumber),
    sourceVersion: v.optional(v.string()),
  }),
]);
const recordInput = v.strictObject({ action: v.optional(v.literal('record')), ...recordFields });

function parse<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  // Every fault at once saves the model a round for each.
  throw new KitError('MOOD_INVALID', `${result.issues.slice(0, 10).map(describeIssue).join('; ')}.`);
}

export const parseToolInput = (input: unknown): ToolInput => parse(toolInput, input);
export const parseRecordInput = (input: unknown): RecordInput => parse(recordInput, input);

export const TOOL_NAME = 'mood_requirements';

/** With the schema, this is sent with every request, so names speak for themselves and other rules come in results. */
export const TOOL_DESCRIPTION = `Keeps your understanding of the task, for the user and past compaction. As a substantial task starts, "read" (no other field), then "record" with the revision and sourceVersion read. Be brief, keep your assumptions and questions apart from the user's wishes, and omit reasoning and credentials.`;

const textSchema = (maxLength: number): object => ({ type: 'string', maxLength });

/** One flat object, because providers refuse a choice of shapes at the top. */
export const TOOL_PARAMETERS = {
  type: 'object',
  required: ['action'],
  properties: {
    action: { type: 'string', enum: ['read', 'record', 'report'] },
    expectedRevision: { type: 'integer' },
    sourceVersion: { type: 'string' },
    requirements: {
      type: 'object',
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
    criteria: {
      type: 'array',
      items: {
        type: 'object',
        properties: { text: { type: 'string' }, met: { type: 'boolean' }, evidence: { type: 'string' } },
      },
    },
  },
};
