import type { ModelChoice, ModelOption } from '../../host/contract/branches/index.js';
import type { Application } from './application.js';
import { PROVIDER } from './runtime.js';

export function modelOptions({ models }: Application): ModelOption[] {
  const shared = { provider: PROVIDER, providerName: 'Chat', acceptsImages: true, efforts: [] };
  return models.map((model) => ({ ...shared, model, name: model }));
}

export function offers({ models }: Application, { provider, model }: ModelChoice): boolean {
  return provider === PROVIDER && models.includes(model);
}
