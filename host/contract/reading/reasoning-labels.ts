export const REASONING_LABEL = String.raw`(?:(?:here(?: is|['’]s) )?(?:my|the|a) )?(?:internal |inner )?(?:thinking|thoughts?|reasoning|chain[ -]of[ -]thought|scratchpad)(?: process)?(?: for [\w .]{1,20})?|(?:我的|已)?(?:深度)?(?:思考|推理)(?:过程|内容|中)?(?:[(（][^()（）\n]{1,20}[)）])?|思维链`;
const ANSWER_LABEL = String.raw`(?:here(?: is|['’]s) (?:my|the) )?(?:final )?(?:answer|response|output)|(?:最终|正式)?(?:回答|答案|回复|输出)`;

/** A line that is this label behind any marks, or starts with it and a colon or a bracket. */
const labelled = (label: string): RegExp =>
  new RegExp(String.raw`^[^\p{L}\d]{0,12}(?:${label})(?:[^\p{L}\d]{0,12}$|[*_]{0,2}[:：】\]][*_]{0,2} ?)`, 'iu');

const REASONING = labelled(REASONING_LABEL);
const ANSWER = labelled(ANSWER_LABEL);
const RULE = /^(?:-{3,}|\*{3,}|_{3,})\s*$/;
const HEADING = /^#{1,6} |^\*\*[^*]{1,60}\*\*\s*$/;

/** Takes off reasoning that opens a reply under a label such as "Thinking". If its end cannot be told, it stays. */
export function withoutLabelledReasoning(reply: string): string {
  const [first = ''] = reply.split('\n', 1);
  if (!REASONING.test(first)) return reply;
  const lines = reply.split('\n');
  const from = (index: number): string => lines.slice(index).join('\n').trim();
  const next = (after: number, matches: (line: string) => boolean): number =>
    lines.findIndex((line, index) => index > after && matches(line));

  const answer = next(0, (line) => ANSWER.test(line));
  if (answer > 0) return [lines[answer]?.replace(ANSWER, ''), from(answer + 1)].join('\n').trim();
  const quote = first.startsWith('>') ? 0 : next(0, (line) => line.trim() !== '');
  const end = lines[quote]?.startsWith('>')
    ? next(quote, (line) => !line.startsWith('>'))
    : next(0, (line) => RULE.test(line) || HEADING.test(line));
  if (end < 0) return reply;
  return from(RULE.test(lines[end] ?? '') ? end + 1 : end);
}
