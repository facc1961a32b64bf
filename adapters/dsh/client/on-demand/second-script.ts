import { WordedError } from '../../../../elements/foundation/failure.js';
import { API_PATH } from '../../../../host/contract/api.js';
import { shellFetch } from '../seams/transport.js';
import { onDemandStrings } from './strings.js';

/** As `scripts/bundles/dsh-client.js` writes it. */
interface SecondScript {
  build: string;
  link(require: (id: string) => unknown, exports: object): void;
}

const PATH = `${API_PATH}assets/client-views.js`;
const TIMEOUT_MS = 30_000;

/** Its words say what to do. */
export class LoadError extends WordedError {
  constructor(
    readonly kind: 'unreachable' | 'outdated',
    options?: ErrorOptions,
  ) {
    super({ en: onDemandStrings.en[kind], zh: onDemandStrings.zh[kind] }, options);
  }
}

// eslint-disable-next-line no-restricted-syntax -- It is a built script, whose source the linter checks.
const importUrl = (url: string): Promise<SecondScript> => import(url) as Promise<SecondScript>;

async function download(signal: AbortSignal): Promise<SecondScript> {
  const send = shellFetch();
  // A page remembers what each address gave, a failure too. The fragment makes a new address that the HTTP cache still knows.
  if (!send) return importUrl(new URL(`${PATH}#${performance.now()}`, document.baseURI).href);
  // Behind a shell's transport, the page's own requests may not reach the host.
  const response = await send(PATH, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const url = URL.createObjectURL(new Blob([await response.text()], { type: 'text/javascript' }));
  return importUrl(url).finally(() => URL.revokeObjectURL(url));
}

async function load(build: string, modules: Record<string, unknown>): Promise<object> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const timedOut = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
  const script = await Promise.race([download(signal), timedOut]).catch((cause: unknown) => {
    throw new LoadError('unreachable', { cause });
  });
  if (script.build !== build) throw new LoadError('outdated');
  const exports = {};
  script.link((id) => modules[id], exports);
  return exports;
}

let loading: Promise<object> | undefined;

/** The build turns each `import()` in the client into a call of this. It loads once, and again only after a failure. */
export function importViews(build: string, modules: Record<string, unknown>): Promise<object> {
  loading ??= load(build, modules).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
