// The agent's own tools, which work on the sample project.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { ChatEffect, ChatTool } from 'dsh-review-kit/chat';
import { pathsIn, writeFiles } from './disk.js';

export const HOME = '/home/you';
export const PROJECT = `${HOME}/api-gateway`;

function declare(name: string, description: string, ...fields: string[]): ChatTool {
  const properties = Object.fromEntries(fields.map((field) => [field, { type: 'string' }]));
  return { type: 'function', function: { name, description, parameters: { type: 'object', properties } } };
}

export const TOOLS = [
  declare('read_file', 'Reads a file of the project.', 'path'),
  declare('write_file', 'Writes a file of the project.', 'path', 'text'),
  declare('delete_file', 'Deletes a file of the project.', 'path'),
];

export const EFFECTS: Record<string, ChatEffect> = {
  read_file: 'none',
  write_file: ({ path }) => path,
  delete_file: ({ path }) => path,
};

export function runTool(input: Record<string, unknown>, name: string): string {
  const { path, text } = input as { path: string; text: string };
  const file = join(PROJECT, path);
  if (name === 'write_file') writeFiles(PROJECT, { [path]: text });
  else if (name === 'delete_file') rmSync(file, { force: true });
  else return existsSync(file) ? readFileSync(file, 'utf8') : `Error: there is no ${path}.`;
  return 'Done.';
}

/** By path, in order. */
export function projectFiles(): Map<string, string> {
  const paths = pathsIn(PROJECT).filter((path) => statSync(join(PROJECT, path)).isFile());
  return new Map(paths.sort().map((path) => [path, readFileSync(join(PROJECT, path), 'utf8')]));
}
