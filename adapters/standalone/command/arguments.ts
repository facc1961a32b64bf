import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import envPaths from 'env-paths';
import { DEFAULT_MAX_PLAN_BYTES } from '../../../host/contract/limits.js';

export interface ServerOptions {
  /** Undefined leaves the choice to the command. */
  port: number | undefined;
  opens: boolean;
  dataDir: string;
}

export interface ReviewOptions extends ServerOptions {
  file: string;
  maxPlanBytes: number;
}

export type CommandName = 'review' | 'serve';

export type Invocation =
  | ({ command: 'review' } & ReviewOptions)
  | ({ command: 'serve' } & ServerOptions)
  | { command: 'help'; topic: CommandName | undefined }
  | { command: 'version' };

type Environment = Record<string, string | undefined>;

const OPTIONS = {
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  'data-dir': { type: 'string' },
  'max-plan-bytes': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;
const MAX_PORT = 65_535;

export function defaultDataDir(env: Environment): string {
  return env.REVIEW_KIT_DATA || envPaths('dsh-review-kit', { suffix: '' }).data;
}

function wholeNumber(name: string, text: string | undefined, least: number, most?: number): number | undefined {
  if (text === undefined) return undefined;
  const value = /^\d{1,15}$/.test(text) ? Number(text) : NaN;
  if (value >= least && value <= (most ?? Infinity)) return value;
  throw new Error(`${name} must be a whole number from ${least}${most ? ` to ${most}` : ''}, not "${text}".`);
}

/** Node's own message for an unknown option is about positional arguments. */
function refuseUnknownOptions(args: string[]): void {
  for (const token of parseArgs({ args, options: OPTIONS, strict: false, tokens: true }).tokens) {
    if (token.kind === 'option' && !Object.hasOwn(OPTIONS, token.name))
      throw new Error(`There is no option ${token.rawName}.`);
  }
}

/** Throws an error that says what is wrong with the command line. */
export function readArguments(args: string[], env: Environment): Invocation {
  refuseUnknownOptions(args);
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [command, ...files] = positionals;
  if (command !== undefined && command !== 'review' && command !== 'serve')
    throw new Error(`There is no command "${command}". The commands are review and serve.`);
  if (values.help) return { command: 'help', topic: command };
  if (values.version) return { command: 'version' };
  if (command === undefined) throw new Error('Name a command: review or serve.');

  if (values['data-dir'] === '') throw new Error('--data-dir needs a folder.');
  const options: ServerOptions = {
    port: wholeNumber('--port', values.port, 0, MAX_PORT),
    opens: !values['no-open'],
    dataDir: resolve(values['data-dir'] ?? defaultDataDir(env)),
  };
  const maxPlanBytes = wholeNumber('--max-plan-bytes', values['max-plan-bytes'], 1);
  const [file] = files;
  if (command === 'serve') {
    if (file !== undefined) throw new Error(`serve takes no file, but was given "${file}".`);
    if (maxPlanBytes !== undefined) throw new Error('--max-plan-bytes is an option of review.');
    return { command, ...options, port: options.port ?? wholeNumber('PORT', env.PORT || undefined, 0, MAX_PORT) };
  }
  if (!file) throw new Error('Name the plan file: dsh-review-kit review plan.md');
  if (files.length > 1) throw new Error(`review takes one file, not ${files.length}. Quote a path that has spaces.`);
  return { command, ...options, file, maxPlanBytes: maxPlanBytes ?? DEFAULT_MAX_PLAN_BYTES };
}
