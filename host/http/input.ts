import * as v from 'valibot';
import { KitError, type ErrorParams } from '../contract/errors.js';

/** Says what is wrong and in which field, without echoing a long value. */
export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue) ?? 'the input';
  if (issue.expected === 'never') return `${field.slice(0, 100)} is not a known field`;
  if (issue.received === 'undefined') return `${field} is missing`;
  return issue.kind === 'schema' ? `${field} must be ${issue.expected ?? issue.type}` : `${field} ${issue.message}`;
}

function paramsOf(issue: v.BaseIssue<unknown>): ErrorParams | undefined {
  const field = v.getDotPath(issue)?.slice(0, 100);
  if (field === undefined) return undefined;
  if (issue.expected === 'never') return { reason: 'unknown-field', field };
  if (issue.received === 'undefined') return { reason: 'missing-field', field };
  if (issue.type !== 'max_length') return { reason: 'invalid-field', field };
  const reason = typeof issue.input === 'string' ? 'field-too-long' : 'too-many-items';
  return { reason, field, limit: Number(issue.requirement) };
}

export function validate<Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Value {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new KitError('INVALID_INPUT', `Invalid request: ${describeIssue(issue)}.`, { params: paramsOf(issue) });
}

export function queryOf(request: Request): Record<string, string> {
  return Object.fromEntries(new URL(request.url).searchParams);
}

async function readBytes(request: Request, maxBytes: number): Promise<Uint8Array> {
  const tooLarge = new KitError('BODY_TOO_LARGE', `The request is over the limit of ${maxBytes} bytes.`, {
    params: { reason: 'body-too-large', limit: maxBytes },
  });
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge;
  const reader = request.body?.getReader();
  const parts: Uint8Array[] = [];
  let size = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    size += part.value.byteLength;
    if (size > maxBytes) throw tooLarge;
    parts.push(part.value);
  }
  return Buffer.concat(parts);
}

export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  // Requiring this type also keeps out HTML forms, which cannot send it.
  if (!/^application\/json\s*(?:;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new KitError('NOT_JSON', 'The content type must be application/json.');
  }
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await readBytes(request, maxBytes)));
  } catch (cause) {
    if (cause instanceof KitError) throw cause;
    throw new KitError('INVALID_INPUT', 'The request body is not valid UTF-8 JSON.', { cause });
  }
}
