import type { Context } from '../../cordis.js';
import { safely, withService, type Report } from './services.js';
import { isChild, type Agent } from './sessions.js';

interface SystemPrompt {
  section(section: {
    name: string;
    order: number;
    interpolate: boolean;
    text(context: { agent?: Agent }): string;
  }): () => void;
}

export interface Section {
  name: string;
  order: number;
  text: (sessionId: string) => string;
  aboutTool?: string | undefined;
}

/** An agent's preset decides which tools it has. */
function hasTool(ctx: Context, agent: Agent, name: string): boolean {
  const tools = ctx.get('tools') as { get(name: string, scope: Agent): unknown } | undefined;
  return tools?.get(name, agent) !== undefined;
}

/** Adds a section to the system prompt of main agents. Returns a disposer. */
export function addSection(ctx: Context, report: Report, { name, order, text, aboutTool }: Section): () => void {
  const textFor = ({ agent }: { agent?: Agent }): string => {
    if (!agent || isChild(agent.session.header)) return '';
    const applies = (): boolean => aboutTool === undefined || hasTool(ctx, agent, aboutTool);
    return (
      safely(report, { en: 'A prompt section', zh: '生成提示词段落' }, () => (applies() ? text(agent.id) : '')) ?? ''
    );
  };
  const section = { name: `plugin:dsh-review-kit:${name}`, order, interpolate: false, text: textFor };
  return withService(ctx, 'systemPrompt', report, (prompt) => (prompt as SystemPrompt).section(section));
}
