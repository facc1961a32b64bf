import { statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { ASK_TOOL } from '../../host/sessions/asking.js';
import type { ToolEffect } from '../../host/sessions/log.js';
import { inputOf } from '../../host/sessions/tool-input.js';
import type { ChatEffect, ChatToolCall } from './types.js';

/** The kit's own tools. */
const HARMLESS = [ASK_TOOL, 'mood_requirements', 'session_memory'];
const UNKNOWN: ToolEffect = { kind: 'unknown' };

/** A call's arguments, or undefined if they are no JSON object. Models leave them empty for a tool that takes none. */
export function argumentsOf(call: ChatToolCall): Record<string, unknown> | undefined {
  const input = inputOf(call.function?.arguments.trim() || '{}');
  const isObject = typeof input === 'object' && input !== null && !Array.isArray(input);
  return isObject ? (input as Record<string, unknown>) : undefined;
}

/** A folder stands for files that nobody has listed, and only the tool knows whether it expands `~`. */
function namesOneFile(path: unknown, folder: string): path is string {
  if (typeof path !== 'string' || path.startsWith('~')) return false;
  return !statSync(resolve(folder, path), { throwIfNoEntry: false })?.isDirectory();
}

/** What a call can change. In any doubt that is everything. */
export function effectOf(call: ChatToolCall, effects: Record<string, ChatEffect>, folder: string): ToolEffect {
  const name = call.function?.name ?? '';
  if (HARMLESS.includes(name)) return { kind: 'none' };
  const declared = Object.hasOwn(effects, name) ? effects[name] : undefined;
  if (typeof declared !== 'function') return declared ? { kind: declared } : UNKNOWN;
  try {
    const paths = [declared(argumentsOf(call) ?? {})].flat();
    return paths.length > 0 && paths.every((path) => namesOneFile(path, folder)) ? { kind: 'files', paths } : UNKNOWN;
  } catch {
    return UNKNOWN;
  }
}

/** Where a file really is, or will be once it is written. */
export async function realPathOf(path: string): Promise<string> {
  const parent = dirname(path);
  return realpath(path).catch(async () => (parent === path ? path : join(await realPathOf(parent), basename(path))));
}
