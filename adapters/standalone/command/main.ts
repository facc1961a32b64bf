#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { messageOf } from '../../../host/contract/errors.js';
import { decodeText } from '../../../host/contract/text-encoding.js';
import { readArguments, type Invocation } from './arguments.js';
import { start } from './background/start.js';
import { stop, wait } from './background/wait.js';
import { helpFor } from './help.js';
import { built } from './launch.js';
import { review } from './review.js';
import { serve } from './serve.js';

function readInvocation(): Invocation {
  try {
    return readArguments(process.argv.slice(2), process.env);
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\nSee dsh-review-kit --help.`, { cause });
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
  console.log(invocation.command === 'help' ? helpFor(invocation.topic) : version());
  return 0;
}

// A caller that has stopped reading messages must not end the review.
process.stderr.on('error', () => undefined);

try {
  process.exitCode = await run(readInvocation());
} catch (error) {
  console.error(`dsh-review-kit: ${messageOf(error)}`);
  process.exitCode = 1;
}
