import type { ModelChoice, ModelOption } from '../../../../host/contract/branches/index.js';
import type { Context } from '../../cordis.js';

interface Named {
  id: string;
  name: string;
}

interface ModelInfo {
  /** Absent when the provider does not say, and then DSH lets images through. */
  inputModalities?: string[];
  defaultMaxTokens?: number;
  reasoning?: { efforts: Named[]; defaultEffort?: string };
}

interface Llm {
  listProviders(): Named[];
  listModels(provider: string): Promise<Named[]>;
  resolveCallConfig(choice: ModelChoice): Promise<unknown>;
  resolveModelInfo(provider: string, model: string): Promise<ModelInfo>;
}

interface DefaultModel {
  currentSelection(): ModelChoice;
  saveSelection(choice: ModelChoice): Promise<void>;
}

const llmOf = (ctx: Context): Llm | undefined => ctx.get('llm') as Llm | undefined;
const readsImages = ({ inputModalities }: ModelInfo): boolean => inputModalities?.includes('image') ?? true;

export function defaultModel(ctx: Context): DefaultModel | undefined {
  return ctx.get('agentDefaultModel') as DefaultModel | undefined;
}

export async function checkModel(ctx: Context, choice: ModelChoice): Promise<void> {
  await llmOf(ctx)?.resolveCallConfig(choice);
}

export async function modelInfo(ctx: Context, { provider, model }: ModelChoice): Promise<ModelInfo> {
  return (await llmOf(ctx)?.resolveModelInfo(provider, model)) ?? {};
}

export async function acceptsImages(ctx: Context, choice: ModelChoice): Promise<boolean> {
  return readsImages(await modelInfo(ctx, choice));
}

export async function hasModel(ctx: Context, { provider, model }: ModelChoice): Promise<boolean> {
  const llm = llmOf(ctx);
  if (!llm?.listProviders().some(({ id }) => id === provider)) return false;
  return (await llm.listModels(provider)).some(({ id }) => id === model);
}

/** A provider that cannot list its models is left out, as in DSH's own menu. */
export async function listModels(ctx: Context): Promise<ModelOption[]> {
  const llm = llmOf(ctx);
  if (!llm) return [];
  const describe = async (provider: Named, { id, name }: Named): Promise<ModelOption> => {
    const info = await llm.resolveModelInfo(provider.id, id);
    return {
      provider: provider.id,
      providerName: provider.name,
      model: id,
      name,
      acceptsImages: readsImages(info),
      efforts: info.reasoning?.efforts.map((effort) => ({ id: effort.id, name: effort.name })) ?? [],
      defaultEffort: info.reasoning?.defaultEffort,
    };
  };
  const lists = await Promise.allSettled(
    llm
      .listProviders()
      .map(async (provider) =>
        Promise.all((await llm.listModels(provider.id)).map((model) => describe(provider, model))),
      ),
  );
  return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
}
