// What the kit demands of the values that an application hands it.
import * as v from 'valibot';
import { describeIssue } from '../../host/http/input.js';

const part = v.object({
  type: v.string(),
  text: v.nullish(v.string()),
  image_url: v.nullish(v.object({ url: v.string() })),
});
const [text, parts] = [v.string(), v.array(part)];

export const toolCall = v.object({
  id: v.string(),
  function: v.optional(v.object({ name: v.string(), arguments: v.string() })),
});

export const chatMessage = v.object({
  role: v.picklist(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: v.nullish(v.lazy((content) => (Array.isArray(content) ? parts : text))),
  tool_calls: v.nullish(v.array(toolCall)),
  tool_call_id: v.nullish(v.string()),
});

/** Does not go through the items, of which there may be very many. `copiesOf` checks those. */
export const messageList = v.pipe(
  v.unknown(),
  v.check((list) => Array.isArray(list), 'must be Array'),
);

/** What is wrong with a value, if anything. The value is used as it is, since a parsed copy would lose fields. */
export function faultIn(schema: v.GenericSchema, value: unknown): string | undefined {
  const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
  return issue && describeIssue(issue);
}
