#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { messageOf } from '../../../host/contract/errors.js';
import { decodeText } from '../../../host/contract/text-encoding.js';
import { readArguments, type Invocation } from './arguments.js';
import { start } from './background/start.js';
import { stop, wait } from './background/wait.js';
import { ENGLISH_HELP } from './help-en.js';
import { CHINESE_HELP } from './help-zh.js';
import { language } from './language.js';
import { built } from './launch.js';
import { review } from './review.js';
import { serve } from './serve.js';
import { describe, strings } from './strings.js';

function readInvocation(): Invocation {
  try {
    return readArguments(process.argv.slice(2), process.env);
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\n${strings.seeHelp}`, { cause });
  }
}

function version(): string {
  const manifest = built('../package.json');
  return (JSON.parse(decodeText(readFileSync(manifest), manifest)) as { version: string }).version;
}

async function run(invocation: Invocation): Promise<number> {
  if (invocation.command === 'review') return review(invocation);
  if (invocation.command === 'start') return start(invocation);
  if (invocation.command === 'wait') return wait(invocation);
  if (invocation.command === 'stop') return stop(invocation);
  if (invocation.command === 'serve') return serve(invocation);
  const help = { en: ENGLISH_HELP, zh: CHINESE_HELP }[language];
  console.log(invocation.command === 'help' ? help[invocation.topic ?? 'overview'] : version());
  return 0;
}

// A caller that has stopped reading messages must not end the review.
process.stderr.on('error', () => undefined);

try {
  process.exitCode = await run(readInvocation());
} catch (error) {
  console.error(`dsh-review-kit: ${describe(error)}`);
  process.exitCode = 1;
}
