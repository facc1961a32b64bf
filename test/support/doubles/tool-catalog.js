// Every tool in deepseek-ai/deepseek-harness's docs/tool-catalog.md@0036824, with what a call can change.
// A tool whose effect depends on its input has a row for each kind of input.

const each = (effect, ...names) => names.map((name) => [name, {}, effect]);
const actions = (name, field, effect, ...values) => values.map((value) => [name, { [field]: value }, effect]);
const editor = (effect, ...commands) =>
  commands.map((command) => ['str_replace_editor', { command, path: '/a' }, effect]);

/** Rows of `[name, input, effect]`. */
export const CATALOG = [
  ...actions('plugin_manager', 'action', 'none', 'list_plugins', 'list_bundles', 'list_version_exemptions'),
  ...actions('plugin_manager', 'action', 'unknown', 'set_plugin', 'set_bundle', 'set_version_exemption'),
  ...actions('plugin_manager', 'action', 'unknown', 'install_bundle', 'remove_bundle'),
  ...actions('plugin_market', 'action', 'none', 'list_indexes', 'list_plugins', 'list_versions'),
  ...each('none', 'list_mcp_resource_templates', 'list_mcp_resources', 'read_mcp_resource'),
  // A page that the person is logged in to can act on being opened.
  ...each('unknown', 'stagehand_act', 'stagehand_navigate'),
  ...each('none', 'stagehand_extract', 'stagehand_observe', 'stagehand_screenshot'),
  ...actions('stagehand_tabs', 'action', 'none', 'list'),
  ...actions('stagehand_tabs', 'action', 'unknown', 'new', 'select', 'close'),
  ...each('unknown', 'propose_action'),
  ...each('none', 'ask_user_question'),
  ['run_code', { code: 'return tools.read({ file_path: "a" })' }, 'none'],
  ['run_code', { code: 'await import("node:fs")' }, 'command'],
  ...each('none', 'exit_plan_mode', 'present', 'cordis_inspect_list', 'cordis_inspect_query'),
  ...each('command', 'bash', 'pwsh'),
  ...editor('none', 'view'),
  ...editor('files', 'create', 'str_replace', 'insert'),
  ['edit', { file_path: 'a' }, 'files'],
  ['write', { file_path: 'a' }, 'files'],
  ...each('none', 'read', 'read_image', 'glob', 'grep'),
  ...each('none', 'terminal_list', 'terminal_read'),
  ...each('command', 'terminal_send'),
  ...each('unknown', 'terminal_close', 'terminal_open', 'terminal_signal'),
  ...each('none', 'get_goal', 'schedule_list'),
  ...each('unknown', 'create_goal', 'update_goal', 'schedule_create', 'schedule_delete', 'schedule_update'),
  ...actions('lsp', 'operation', 'none', 'goToDefinition', 'findReferences', 'goToImplementation', 'hover'),
  ...each('unknown', 'ralph'),
  ...each('none', 'skill'),
  ...each('none', 'session_event_read', 'session_event_search', 'session_event_trace'),
  ...each('none', 'session_search', 'session_trace'),
  ...each('unknown', 'subagent_oar', 'subagent', 'subagent_fork', 'interrupt_agent', 'send_message'),
  ...each('none', 'list_subagent_models', 'list_agents', 'wait_agent'),
  ...each('unknown', 'job_kill'),
  ...each('none', 'job_list', 'job_output'),
  ...each('unknown', 'team_task_create', 'team_task_update'),
  ...each('none', 'team_task_get', 'team_task_list', 'todo_write'),
  ['working_directory', {}, 'none'],
  ['working_directory', { cd: '..' }, 'unknown'],
  ...each('unknown', 'create_worktree', 'workflow'),
  ...each('none', 'load_workspace_dependencies', 'web_fetch', 'web_search'),
];
