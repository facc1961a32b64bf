import * as v from 'valibot';
import type { ToolEffect } from '../../../../host/sessions/log.js';

/** Tools that change nothing outside the conversation. A tool that is not listed here may change anything. */
const HARMLESS = new Set([
  ...['read', 'read_image', 'glob', 'grep', 'web_search', 'web_fetch', 'skill'],
  ...['get_goal', 'job_list', 'job_output', 'list_agents', 'schedule_list'],
  ...['cordis_inspect', 'cordis_inspect_list', 'cordis_inspect_query', 'cordis_inspect_self'],
  ...['ask_user_question', 'exit_plan_mode', 'todo_write', 'present', 'mood_requirements', 'session_memory'],
]);
/** How a child agent hands back what it found. */
const REPORTING = new Set(['report', 'structured_output']);
export const PROGRAM_TOOL = 'run_code';
const COMMANDS = new Set(['bash', 'pwsh', PROGRAM_TOOL]);
/**
 * A program's calls of tools are each checked and logged by themselves. These are its other ways out, in TypeScript
 * and Python. It is a reading of code that a cooperative model wrote, and no sandbox.
 */
const REACHES_OUT =
  /\b(?:import|require|process|globalThis|eval|exec|Function|constructor|fetch|WebSocket|subprocess|__\w+__)\b|\bopen\s*\(|\b(?:fs|os|shutil|Path)\s*[.(]/;

const fileCall = v.object({ file_path: v.string() });
const patchCall = v.object({ input: v.string() });
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(\S.*)/gm;
const editorCall = v.object({ command: v.string(), path: v.string() });

export interface Caller {
  isChildAgent: boolean;
  /** One of its programs has reached outside. From 0.2.3 on, later ones can use what that one imported. */
  hasReachedOut: boolean;
}

export function isCommandTool(name: string): boolean {
  return COMMANDS.has(name);
}

function staysInside(program: unknown): boolean {
  return v.is(v.object({ code: v.string() }), program) && !REACHES_OUT.test(program.code);
}

export function effectOf(name: string, input: unknown, caller: Caller): ToolEffect {
  if (HARMLESS.has(name) || (REPORTING.has(name) && caller.isChildAgent)) return { kind: 'none' };
  if (name === PROGRAM_TOOL && staysInside(input) && !caller.hasReachedOut) return { kind: 'none' };
  if (isCommandTool(name)) return { kind: 'command' };
  if ((name === 'write' || name === 'edit') && v.is(fileCall, input))
    return { kind: 'files', paths: [input.file_path] };
  if (name === 'apply_patch' && v.is(patchCall, input)) {
    const paths = Array.from(input.input.matchAll(PATCHED_FILE), ([, path = '']) => path.trimEnd());
    if (paths.length > 0) return { kind: 'files', paths };
  }
  if (name === 'str_replace_editor' && v.is(editorCall, input)) {
    return input.command === 'view' ? { kind: 'none' } : { kind: 'files', paths: [input.path] };
  }
  return { kind: 'unknown' };
}
