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

/** Throws a `TypeError` that names what is wrong with the endpoint, and never repeats its key. */
export function completionsUrl({ baseUrl, model, apiKey }: Endpoint): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new TypeError("The model's address must be an http or https URL.");
  if (url.username || url.password)
    throw new TypeError("The model's address must not hold a user or a password. Give a key instead.");
  if (!model) throw new TypeError("The model's name is missing.");
  if (apiKey && !/^[!-~]+$/.test(apiKey)) throw new TypeError("The model's key must be ASCII, without spaces.");
  url.pathname = `${url.pathname.replace(/\/(?:chat\/completions\/?)?$/, '')}/chat/completions`;
  return url;
}

/** The endpoint that the `REVIEW_KIT_MODEL` variables name, if they name one. */
export function endpointFrom(env: Record<string, string | undefined>): Endpoint | undefined {
  const { REVIEW_KIT_MODEL_URL: baseUrl, REVIEW_KIT_MODEL: model, REVIEW_KIT_MODEL_KEY: apiKey } = env;
  if (!baseUrl && !model) return undefined;
  if (!baseUrl || !model) throw new TypeError('Set both REVIEW_KIT_MODEL_URL and REVIEW_KIT_MODEL, or neither.');
  const limitField = env.REVIEW_KIT_MODEL_LIMIT_FIELD || 'max_tokens';
  if (limitField !== 'max_tokens' && limitField !== 'max_completion_tokens')
    throw new TypeError('REVIEW_KIT_MODEL_LIMIT_FIELD must be max_tokens or max_completion_tokens.');
  return { baseUrl, model, apiKey, limitField };
}
