import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import envPaths from 'env-paths';
import { DEFAULT_MAX_PLAN_BYTES } from '../../../host/contract/limits.js';
import { strings } from './strings.js';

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

export interface StartOptions extends ReviewOptions {
  /** How long the review lasts with no page open. */
  idleSeconds: number;
}

export interface FileOptions {
  file: string;
  dataDir: string;
}

export interface WaitOptions extends FileOptions {
  timeoutSeconds: number | undefined;
}

export const DEFAULT_IDLE_SECONDS = 12 * 60 * 60;

const COMMANDS = ['review', 'start', 'wait', 'stop', 'serve'] as const;
export type CommandName = (typeof COMMANDS)[number];

export type Invocation =
  | ({ command: 'review' } & ReviewOptions)
  | ({ command: 'start' } & StartOptions)
  | ({ command: 'wait' } & WaitOptions)
  | ({ command: 'stop' } & FileOptions)
  | ({ command: 'serve' } & ServerOptions)
  | { command: 'help'; topic: CommandName | undefined }
  | { command: 'version' };

type Environment = Record<string, string | undefined>;

const OPTIONS = {
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  'data-dir': { type: 'string' },
  'max-plan-bytes': { type: 'string' },
  'idle-timeout': { type: 'string' },
  timeout: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;
/** The options that only some commands take. */
const TAKEN_BY: Record<string, CommandName[]> = {
  port: ['review', 'start', 'serve'],
  'max-plan-bytes': ['review', 'start'],
  'idle-timeout': ['start'],
  timeout: ['wait'],
};
const MAX_PORT = 65_535;

export function defaultDataDir(env: Environment): string {
  return env.REVIEW_KIT_DATA || envPaths('dsh-review-kit', { suffix: '' }).data;
}

function wholeNumber(name: string, text: string | undefined, least: number, most?: number): number | undefined {
  if (text === undefined) return undefined;
  const value = /^\d{1,15}$/.test(text) ? Number(text) : NaN;
  if (value >= least && value <= (most ?? Infinity)) return value;
  throw new Error(strings.notWhole(name, text, least, most));
}

/** Node's own messages are in English, and that for an unknown option is about positional arguments. */
function refuseBadOptions(args: string[]): void {
  for (const token of parseArgs({ args, options: OPTIONS, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(OPTIONS, name)) throw new Error(strings.noOption(rawName));
    const takesValue = OPTIONS[name as keyof typeof OPTIONS].type === 'string';
    if (takesValue && value === undefined) throw new Error(strings.valueMissing(rawName));
    if (!takesValue && value !== undefined) throw new Error(strings.takesNoValue(rawName));
    if (inlineValue === false && /^-./.test(value)) throw new Error(strings.valueLikeOption(rawName, value));
  }
}

function refuseOthersOptions(command: CommandName, given: string[]): void {
  for (const name of given) {
    const commands = TAKEN_BY[name];
    if (commands && !commands.includes(command)) throw new Error(strings.othersOption(`--${name}`, commands));
  }
}

/** Throws an error that says what is wrong with the command line. */
export function readArguments(args: string[], env: Environment): Invocation {
  refuseBadOptions(args);
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [name, ...files] = positionals;
  const command = COMMANDS.find((known) => known === name);
  if (name !== undefined && !command) throw new Error(strings.noCommand(name, COMMANDS));
  if (values.help) return { command: 'help', topic: command };
  if (values.version) return { command: 'version' };
  if (command === undefined) throw new Error(strings.nameCommand(COMMANDS));
  refuseOthersOptions(command, Object.keys(values));

  if (values['data-dir'] === '') throw new Error(strings.needsFolder);
  const options: ServerOptions = {
    port: wholeNumber('--port', values.port, 0, MAX_PORT),
    opens: !values['no-open'],
    dataDir: resolve(values['data-dir'] ?? defaultDataDir(env)),
  };
  const [file] = files;
  if (command === 'serve') {
    if (file !== undefined) throw new Error(strings.takesNoFile(file));
    return { command, ...options, port: options.port ?? wholeNumber('PORT', env.PORT || undefined, 0, MAX_PORT) };
  }
  if (!file) throw new Error(strings.nameFile(command));
  if (files.length > 1) throw new Error(strings.takesOneFile(command, files.length));
  const { dataDir } = options;
  if (command === 'stop') return { command, file, dataDir };
  if (command === 'wait')
    return { command, file, dataDir, timeoutSeconds: wholeNumber('--timeout', values.timeout, 0) };
  const maxPlanBytes = wholeNumber('--max-plan-bytes', values['max-plan-bytes'], 1) ?? DEFAULT_MAX_PLAN_BYTES;
  if (command === 'review') return { command, ...options, file, maxPlanBytes };
  const idleSeconds = wholeNumber('--idle-timeout', values['idle-timeout'], 1) ?? DEFAULT_IDLE_SECONDS;
  return { command, ...options, file, maxPlanBytes, idleSeconds };
}
