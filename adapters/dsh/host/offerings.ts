import { safeJson } from '../../../host/contract/quote.js';
import type { FeatureId } from '../../../host/contract/status.js';
import { FEATURE_NAMES } from '../../../host/contract/wording/off.js';
import { problemOf, type Problem } from '../../../host/contract/wording/problems.js';
import type { Host } from '../../../host/create-host.js';
import type { AgentTool } from '../../../host/feature.js';
import type { Context } from '../cordis.js';
import { hideFromChildAgents } from './seams/child-agents.js';
import { afterOtherPlugins, registerCommand } from './seams/commands.js';
import type { Agent } from './seams/sessions.js';

function toDefinition(tool: AgentTool): object {
  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters,
    output: {
      schema: { type: 'object' },
      render: (_input: unknown, value: object) => [{ type: 'text', text: safeJson(value) }],
    },
    execute: (input: unknown, { agent, signal }: { agent?: Agent; signal: AbortSignal }) =>
      tool.run(input, agent?.id, signal),
  };
}

/** Offers the host's tools, commands and services, each only while its feature is on: a second of a name stops DSH. */
export function offerToRuntime(root: Context, host: Host, report: (problem: Problem) => void): void {
  function whileOn(ctx: Context, feature: FeatureId, offer: () => () => unknown): void {
    let withdraw: (() => unknown) | undefined;
    const follow = (): void => {
      try {
        const isOn = host.status().off[feature] === undefined;
        if (!isOn) withdraw?.();
        withdraw = isOn ? (withdraw ?? offer()) : undefined;
      } catch (error) {
        const name = FEATURE_NAMES[feature];
        report(problemOf({ en: `Part of “${name.en}” is not offered`, zh: `“${name.zh}”有一部分未能提供` }, error));
      }
    };
    follow();
    ctx.effect(() => host.onSettingsChange(follow));
  }

  root.inject(['tools', 'agents', 'sessions'], (ctx) => {
    const tools = ctx.get('tools') as { register(definition: object): () => void };
    for (const tool of host.tools) {
      whileOn(ctx, tool.feature, () => {
        const withdraw = tools.register(toDefinition(tool));
        const stopHiding = tool.isForMainAgents ? hideFromChildAgents(ctx, tool.name, report) : undefined;
        return () => {
          stopHiding?.();
          withdraw();
        };
      });
    }
    for (const { feature, name, value } of host.services) whileOn(ctx, feature, () => ctx.provide(name, value));
  });

  root.inject(['commands', 'agents', 'sessions'], (ctx) => {
    let isLoaded = true;
    ctx.effect(() => () => {
      isLoaded = false;
    });
    const offerCommands = (): void => {
      if (!isLoaded) return;
      for (const command of host.commands)
        whileOn(ctx, command.feature, () => registerCommand(ctx, host, command, report));
    };
    afterOtherPlugins(ctx)
      .then(offerCommands)
      .catch((error: unknown) =>
        report(problemOf({ en: 'The commands are not offered', zh: '未能提供斜杠命令' }, error)),
      );
  });
}
