import type { Words } from '../../../host/contract/errors.js';

/** A server that speaks OpenAI's Chat Completions. */
export interface Endpoint {
  /** What comes before `/chat/completions`, such as `https://api.example.com/v1`. */
  baseUrl: string;
  model: string;
  apiKey?: string | undefined;
  /** Added to each request. To share a cache, give the reasoning options of the client's own requests. */
  options?: Record<string, unknown> | undefined;
  /** Used in place of `options` when the model should reason as little as it can. */
  leastEffortOptions?: Record<string, unknown> | undefined;
  /** The name of the output limit. By default `max_tokens`. */
  limitField?: 'max_tokens' | 'max_completion_tokens' | undefined;
}

/** What is wrong with an endpoint. The command shows it in the person's language. */
export class EndpointError extends TypeError {
  readonly words: Words;

  constructor(en: string, zh: string) {
    super(en);
    this.words = { en, zh };
  }
}

/** Throws a `TypeError` that names what is wrong with the endpoint, and never repeats its key. */
export function completionsUrl({ baseUrl, model, apiKey }: Endpoint): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new EndpointError(
      "The model's address must be an http or https URL.",
      '模型的地址必须是 http 或 https 网址。',
    );
  if (url.username || url.password)
    throw new EndpointError(
      "The model's address must not hold a user or a password. Give a key instead.",
      '模型的地址不能包含用户名或密码。请改用密钥。',
    );
  if (!model) throw new EndpointError("The model's name is missing.", '缺少模型的名称。');
  if (apiKey && !/^[!-~]+$/.test(apiKey))
    throw new EndpointError(
      "The model's key must be ASCII, without spaces.",
      '模型的密钥只能由 ASCII 字符组成，且不能有空格。',
    );
  url.pathname = `${url.pathname.replace(/\/(?:chat\/completions\/?)?$/, '')}/chat/completions`;
  return url;
}

/** The endpoint that the `REVIEW_KIT_MODEL` variables name, if they name one. */
export function endpointFrom(env: Record<string, string | undefined>): Endpoint | undefined {
  const { REVIEW_KIT_MODEL_URL: baseUrl, REVIEW_KIT_MODEL: model, REVIEW_KIT_MODEL_KEY: apiKey } = env;
  if (!baseUrl && !model) return undefined;
  if (!baseUrl || !model)
    throw new EndpointError(
      'Set both REVIEW_KIT_MODEL_URL and REVIEW_KIT_MODEL, or neither.',
      'REVIEW_KIT_MODEL_URL 和 REVIEW_KIT_MODEL 必须同时设置，或都不设置。',
    );
  const limitField = env.REVIEW_KIT_MODEL_LIMIT_FIELD || 'max_tokens';
  if (limitField !== 'max_tokens' && limitField !== 'max_completion_tokens')
    throw new EndpointError(
      'REVIEW_KIT_MODEL_LIMIT_FIELD must be max_tokens or max_completion_tokens.',
      'REVIEW_KIT_MODEL_LIMIT_FIELD 必须是 max_tokens 或 max_completion_tokens。',
    );
  return { baseUrl, model, apiKey, limitField };
}
