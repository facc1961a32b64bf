// DSH 0.2's commands, plan mode and working directories, from deepseek-ai/deepseek-harness:
//   packages/interaction/commands/src/index.ts@5321813           running a command, and its two events
//   packages/interaction/commands/src/index.ts@f9c5dd2           registering one
//   packages/plan/plan-mode/src/index.ts@00deef7                 `/plan`, and the mode of an idle agent
//   packages/session/working-directory/src/index.ts@014d02b      late: a session's folder
import { statSync } from 'node:fs';

const userMessage = (content, source) => ({ id: crypto.randomUUID(), role: 'user', content, source });

export const planMode = {
  set({ session }, active) {
    if (active !== (session.last('plan/mode')?.active ?? false)) session.append('plan/mode', { active });
  },
};

const plan = {
  name: 'plan',
  input: { hint: '[off|message]', attachments: true },
  handler({ agent, rawInput, attachments }) {
    const text = rawInput.trim();
    planMode.set(agent, text !== 'off');
    if (text !== '' && text !== 'off')
      agent.steer(userMessage([...attachments, { type: 'text', text }], { kind: 'user' }));
    return { kind: 'success', text: 'Plan mode on.' };
  },
};

function admit({ type, name, mediaType, data }) {
  if (type !== 'image') throw new Error('File upload receipt is unknown for this session.');
  return { type, attachment: { name, mediaType, attachmentId: data } };
}

/** The service, with `/plan` and any other definitions. A test can change `definitions`. */
export function commandsWith(...others) {
  const definitions = [plan, ...others];
  return {
    definitions,
    register(definition) {
      const { name, description, input } = definition;
      if (!/^[a-z][a-z0-9_-]*$/.test(name) || !description.trim() || (input && !input.hint.trim()))
        throw new TypeError(`malformed command ${name}`);
      if (definitions.some((known) => known.name === name)) throw new Error(`command "${name}" is already registered`);
      definitions.push(definition);
      return () => definitions.splice(definitions.indexOf(definition), 1);
    },
    list: () => definitions.map(({ name, input }) => ({ name, ...(input && { input }) })),
    async execute(agent, line, submitted, signal) {
      signal.throwIfAborted();
      const [, name, rawInput] = /^\/([a-z][a-z0-9_-]*)(?=$|[\t\n\r ])([^]*)/.exec(line) ?? [];
      const definition = definitions.find((known) => known.name === name);
      if (!definition) return undefined;
      const commandId = `cmd-${crypto.randomUUID()}`;
      const args = definition.recordInput === false ? {} : { args: rawInput };
      agent.session.append('command/run', { commandId, name, ...args, source: { kind: 'user' } });
      const result =
        submitted.length > 0 && !definition.input?.attachments
          ? { kind: 'error', text: `/${name} does not accept attachments` }
          : await definition.handler({ agent, rawInput, attachments: submitted.map(admit) });
      agent.session.append('command/done', { commandId, ...result });
      return { commandId, result };
    },
  };
}

export const workingDirectory = {
  get: (session) => session.last('working-directory/change')?.cwd ?? session.header.cwd,
  async set(agent, cwd) {
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`working-directory: directory does not exist: ${JSON.stringify(cwd)}`);
    agent.session.append('working-directory/change', { cwd });
    agent.inject(
      userMessage([{ type: 'text', text: 'The working directory changed.' }], { kind: 'working-directory' }),
    );
    return cwd;
  },
};
