import { KitError } from '../contract/errors.js';
import { MAX_MEMORY_LENGTH } from '../contract/memory/index.js';
import { MAX_QUERY_LENGTH } from '../contract/reviews/index.js';
import { normalizeText } from '../contract/text.js';

export type ToolInput = { action: 'propose'; items: string[] } | { action: 'search'; query: string };

const MAX_ITEMS = 20;
const USAGE = 'Send {"action":"propose","items":["..."]} or {"action":"search","query":"..."}.';

/** The names that models use for each. The right one is first. */
const PROPOSING = ['propose', 'remember', 'add', 'save', 'store', 'write', 'create'];
const SEARCHING = ['search', 'find', 'query', 'recall', 'read', 'get', 'list'];
const ITEM_FIELDS = ['items', 'item', 'memories', 'memory', 'text', 'content'];
const QUERY_FIELDS = ['query', 'q', 'keywords', 'search', 'text'];
const BULLET = /^(?:[-*•]|\d{1,2}[.)]) +/;

function invalid(problem: string): KitError {
  return new KitError('INVALID_INPUT', `${problem} ${USAGE}`);
}

/** Models write JSON inside a string where a list or an object is wanted. */
function unwrapped(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(?:\[\s*["{\]]|\{\s*")/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Some providers make a model fill every field, so one that is null or empty is not there. */
function firstOf(fields: Record<string, unknown>, names: string[]): unknown {
  const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : (value ?? '') !== '');
  return names.map((name) => fields[name]).find(isGiven);
}

function textOf(item: unknown, index: number): string {
  const words = isRecord(item) ? firstOf(item, ITEM_FIELDS) : (item ?? '');
  if (typeof words !== 'string') throw invalid(`Item ${index + 1} is not a string.`);
  const text = normalizeText(words).trim();
  if (text.length > MAX_MEMORY_LENGTH)
    throw invalid(`Item ${index + 1} has ${text.length} characters, and the limit is ${MAX_MEMORY_LENGTH}.`);
  return text.includes('\n') ? text : text.replace(BULLET, '');
}

/** A string that is nothing but a list stands for its items. */
function listOf(given: unknown): unknown[] {
  if (Array.isArray(given)) return given;
  const lines = typeof given === 'string' ? given.split('\n').filter((line) => line.trim()) : [];
  return lines.length > 0 && lines.every((line) => BULLET.test(line)) ? lines : [given];
}

function itemsIn(fields: Record<string, unknown>): string[] {
  const given = listOf(unwrapped(firstOf(fields, ITEM_FIELDS)));
  if (given.length > MAX_ITEMS) throw invalid(`There are ${given.length} items, and the limit is ${MAX_ITEMS}.`);
  const items = [...new Set(given.map(textOf))].filter(Boolean);
  if (items.length === 0) throw invalid('There is no item to propose.');
  return items;
}

function queryIn(fields: Record<string, unknown>): string {
  const words = [firstOf(fields, QUERY_FIELDS) ?? []].flat();
  if (!words.every((word) => typeof word === 'string' || typeof word === 'number'))
    throw invalid('The query is not a string.');
  const query = words.join(' ').trim();
  if (query.length > MAX_QUERY_LENGTH)
    throw invalid(`The query has ${query.length} characters, and the limit is ${MAX_QUERY_LENGTH}.`);
  return query;
}

/** Takes what can mean only one thing. A refusal says how to call the tool. */
export function parseToolInput(input: unknown): ToolInput {
  const fields = unwrapped(input);
  if (!isRecord(fields)) throw invalid('The input is not an object.');
  const named = typeof fields.action === 'string' ? fields.action.trim().toLowerCase() : '';
  const implied = firstOf(fields, ['items']) ? 'propose' : firstOf(fields, ['query']) ? 'search' : '';
  const action = named || implied;
  if (PROPOSING.includes(action)) return { action: 'propose', items: itemsIn(fields) };
  if (SEARCHING.includes(action)) return { action: 'search', query: queryIn(fields) };
  throw invalid('The action is neither "propose" nor "search". Only the user can change or delete a memory.');
}
