import { setTimeout as delay } from 'node:timers/promises';
import type { CommandPort, Hold } from '../../../../host/branches/port.js';
import { messageOf } from '../../../../host/contract/errors.js';
import type { Context } from '../../cordis.js';
import { armGoal } from '../seams/goals.js';
import type { CommandEnd } from '../seams/log/commands.js';
import { LogReader } from '../seams/log/reader.js';
import { requireSessionApi } from '../seams/session-api.js';
import type { Agent, Session } from '../seams/sessions.js';

interface Commands {
  list(agent: Agent): readonly { name: string; input?: unknown }[];
  /** 0.2 tells an image from a file by its `type`, which 0.1 ignores. */
  execute(
    agent: Agent,
    line: string,
    attachments: object[],
    signal: AbortSignal,
  ): Promise<{ result: Omit<CommandEnd, 'commandId'> } | undefined>;
}

const COMMAND_LINE = /^\/([a-z][a-z0-9_-]*)(?:\s([^]*))?$/;
/** DSH's own, which a preset may lack. As plain text they would not do what the person meant. */
const STOCK = new Set(['plan', 'goal', 'compact']);
/** A command that takes longer, as `/compact` does, goes on in the branch, whose row shows how it ends. */
const WAIT_MS = 3000;

/** DSH's page has a part in these: a picker, a download, or the question before it grants full access. */
function needsComposer(name: string, input: string): boolean {
  return name === 'permission' || (input === '' && (name === 'model' || name === 'export'));
}

async function outcomeOf(execution: ReturnType<Commands['execute']>): Promise<'ran' | Hold> {
  try {
    const { result } = (await execution) ?? {};
    if (!result) return { held: 'missing-command' };
    return result.kind === 'error' ? { held: 'failed-command', detail: result.text } : 'ran';
  } catch (error) {
    return { held: 'failed-command', detail: messageOf(error) };
  }
}

/** A fork that is cut between a command's start and its end would show it as running for good. */
export function endOpenCommands(source: Session, child: Session): void {
  const inSource = LogReader.of(source).commands.runs;
  for (const [commandId, { end }] of LogReader.of(child).commands.runs) {
    const original = inSource.get(commandId);
    if (end || !original) continue;
    const { kind = 'error', text } = original.end ?? { text: 'It had not finished when this branch was made.' };
    const log = child as Session & { append(type: 'command/done', end: CommandEnd): unknown };
    log.append('command/done', { commandId, kind, ...(text !== undefined && { text }) });
  }
}

export function commandPort(ctx: Context): CommandPort {
  const agentOf = (sessionId: string): Promise<Agent> => requireSessionApi(ctx).agent(sessionId);

  return {
    async run(sessionId, { text, images }, replaced) {
      const [, name, input = ''] = COMMAND_LINE.exec(text.trim()) ?? [];
      if (name === undefined) return 'no-command';
      if (needsComposer(name, input)) return { held: 'composer-command' };
      const agent = await agentOf(sessionId);
      const commands = ctx.get('commands') as Commands | undefined;
      const known = commands?.list(agent).find((command) => command.name === name);
      // Any other name is a skill's, or plain text.
      if (!commands || !known)
        return STOCK.has(name) || name === replaced?.name ? { held: 'missing-command' } : 'no-command';
      // The composer sends words after a command that takes none as text.
      if (known.input === undefined && input !== '' && name !== replaced?.name) return 'no-command';

      const attachments = images.map((image) => ({ type: 'image', ...image }));
      const line = `/${name} ${input}`.trimEnd();
      const execution = commands.execute(agent, line, attachments, new AbortController().signal);
      const outcome = await Promise.race([outcomeOf(execution), delay(WAIT_MS, 'ran' as const, { ref: false })]);
      if (outcome === 'ran' && name === 'goal' && replaced?.name === 'goal' && /^edit\s/i.test(input))
        armGoal(ctx, agent);
      return outcome;
    },

    async hasRun(childId, sourceId) {
      const [child, source] = await Promise.all([agentOf(childId), agentOf(sourceId)]);
      const inherited = LogReader.of(source.session).commands.runs;
      return [...LogReader.of(child.session).commands.runs].some(
        ([id, { end }]) => !inherited.has(id) && end?.kind !== 'error',
      );
    },
  };
}
