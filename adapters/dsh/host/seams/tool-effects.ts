import * as v from 'valibot';
import type { ToolEffect } from '../../../../host/sessions/log.js';

/** Tools that change nothing outside the conversation. A tool that is not listed here may change anything. */
const HARMLESS = new Set([
  ...['read', 'read_image', 'glob', 'grep', 'web_search', 'web_fetch', 'skill', 'load_workspace_dependencies'],
  ...['get_goal', 'job_list', 'job_output', 'schedule_list', 'terminal_list', 'terminal_read'],
  ...['list_agents', 'list_subagent_models', 'wait_agent', 'team_task_get', 'team_task_list'],
  ...['list_mcp_resources', 'list_mcp_resource_templates', 'read_mcp_resource'],
  ...['session_search', 'session_trace', 'session_event_read', 'session_event_search', 'session_event_trace'],
  ...['stagehand_extract', 'stagehand_observe', 'stagehand_screenshot'],
  ...['cordis_inspect', 'cordis_inspect_list', 'cordis_inspect_query', 'cordis_inspect_self'],
  ...['ask_user_question', 'exit_plan_mode', 'todo_write', 'present', 'mood_requirements', 'session_memory'],
]);
/** Tools that only read when their input has this shape. An operation that a later release adds may change anything. */
const READING_INPUT = new Map<string, v.GenericSchema>(
  Object.entries({
    lsp: v.object({
      operation: v.optional(v.picklist(['goToDefinition', 'findReferences', 'goToImplementation', 'hover'])),
    }),
    plugin_manager: v.object({ action: v.picklist(['list_plugins', 'list_bundles', 'list_version_exemptions']) }),
    plugin_market: v.object({ action: v.optional(v.picklist(['list_indexes', 'list_plugins', 'list_versions'])) }),
    stagehand_tabs: v.object({ action: v.literal('list') }),
    str_replace_editor: v.object({ command: v.literal('view') }),
    working_directory: v.object({ cd: v.optional(v.null()) }),
  }),
);
/** How a child agent hands back what it found. */
const REPORTING = new Set(['report', 'structured_output']);
export const PROGRAM_TOOL = 'run_code';
const COMMANDS = new Set(['bash', 'pwsh', 'terminal_send', PROGRAM_TOOL]);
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

function onlyReads(name: string, input: unknown): boolean {
  const readingInput = READING_INPUT.get(name);
  return readingInput ? v.is(readingInput, input) : HARMLESS.has(name);
}

export function effectOf(name: string, input: unknown, caller: Caller): ToolEffect {
  if (onlyReads(name, input) || (REPORTING.has(name) && caller.isChildAgent)) return { kind: 'none' };
  if (name === PROGRAM_TOOL && staysInside(input) && !caller.hasReachedOut) return { kind: 'none' };
  if (isCommandTool(name)) return { kind: 'command' };
  if ((name === 'write' || name === 'edit') && v.is(fileCall, input))
    return { kind: 'files', paths: [input.file_path] };
  if (name === 'apply_patch' && v.is(patchCall, input)) {
    const paths = Array.from(input.input.matchAll(PATCHED_FILE), ([, path = '']) => path.trimEnd());
    if (paths.length > 0) return { kind: 'files', paths };
  }
  if (name === 'str_replace_editor' && v.is(editorCall, input)) return { kind: 'files', paths: [input.path] };
  return { kind: 'unknown' };
}
