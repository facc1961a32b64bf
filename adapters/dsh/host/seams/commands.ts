import type { Words } from '../../../../host/contract/errors.js';
import { problemOf } from '../../../../host/contract/wording/problems.js';
import type { Host } from '../../../../host/create-host.js';
import type { PersonCommand } from '../../../../host/feature.js';
import type { Context } from '../../cordis.js';
import type { Report } from './services.js';
import type { Agent } from './sessions.js';

interface Definition {
  name: string;
  description: string;
  input?: { hint: string };
  handler(invocation: { agent: Agent; rawInput: string }): Promise<{ kind: 'success'; text: string }>;
}

interface Commands {
  /** Throws if the name is taken. */
  register(definition: Definition): () => void;
}

/** Resolves once DSH has started its plugins. One that asked for a name after the kit would fail, and stop DSH. */
export async function afterOtherPlugins(ctx: Context): Promise<void> {
  const loader = ctx.get('loader') as { await?(): Promise<unknown> } | undefined;
  await loader?.await?.().catch(() => undefined);
}

/** Under another name if its own is taken. Returns a disposer. */
function register(ctx: Context, command: PersonCommand, language: keyof Words, report: Report): () => void {
  const { name, description, hint } = command;
  const commands = ctx.get('commands') as Commands;
  const definition: Definition = {
    name,
    description: description[language],
    ...(hint !== undefined && { input: { hint: hint[language] } }),
    // A refusal is thrown. After an error result DSH would clear the draft, and show nothing in a new session.
    handler: async ({ agent, rawInput }) => ({ kind: 'success', text: await command.run(rawInput, agent.id) }),
  };
  try {
    return commands.register(definition);
  } catch {
    const dispose = commands.register({ ...definition, name: `kit-${name}` });
    report(
      problemOf({
        en: `Another plugin has the command /${name}, so the kit's is /kit-${name}`,
        zh: `另一个插件已有 /${name} 命令，因此审阅工具的命令改为 /kit-${name}`,
      }),
    );
    return dispose;
  }
}

/** DSH takes one description, so the command is registered anew when the language changes. Returns a disposer. */
export function registerCommand(ctx: Context, host: Host, command: PersonCommand, report: Report): () => void {
  let listedIn: keyof Words = 'en';
  let dispose = register(ctx, command, listedIn, report);
  const stopFollowing = host.followCommandLanguage((language) => {
    if (language === listedIn) return;
    listedIn = language;
    dispose();
    dispose = register(ctx, command, language, report);
  });
  ctx.effect(() => stopFollowing);
  return () => {
    stopFollowing();
    dispose();
  };
}
