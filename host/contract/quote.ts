/*
 * The one place where words of a person or a model are put into a prompt, a note or an export.
 * Whatever they hold, they open no heading, item, role or tag, and swallow nothing that follows.
 */

/** Everything that a parser, a terminal or a model may take for the end of a line. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

/** Tags that say who is speaking, in the requests of the kit and of DSH. Others, as in `Array<T>`, are left as typed. */
const FRAMES = [
  'system(?:[-_ ]?(?:reminder|prompt|message))?',
  'conversation|user|assistant|human|developer|think(?:ing)?',
  '(?:tool|function)[-_](?:use|call|result|response)s?',
  'skill_(?:content|instructions|resources)|available_skills|goal_(?:round|complete|blocked)',
  'referenced-sessions|compacted-summary|cordis_dynamic_plugin_context',
].join('|');
const GAP = '[\\s\\p{Cf}]*';
/** A closing tag, an opening one, and one with a space inside. `i < user.count` and `<user@example.com>` are none. */
const FRAME_SHAPES = [
  `${GAP}/[\\s\\p{Cf}/]*(?:${FRAMES})(?![\\w.-])`,
  `\\p{Cf}*(?:${FRAMES})(?:[\\s\\p{Cf}/>]|$)`,
  `${GAP}(?:${FRAMES})${GAP}>`,
].join('|');
const FRAME_START = new RegExp(`<(?=${FRAME_SHAPES})`, 'giu');
/** A type's argument, as in `Promise<User>`. */
const TYPE_ARGUMENT = /(?<=\w)<[A-Z][a-z]\w*[ >]/y;
/** A chat template's own tokens, such as `<|im_start|>` and `<｜User｜>`. */
const TOKEN_START = /<(?=[|｜]{1,2}[^\s|｜])/g;

/** In a message from the person, DSH runs `/name` as a skill, and reads the session that `dsh-session:id` names. */
const COMMAND_MARK = /(?<=^|\s)\/(?=[a-z\d]+(?:-[a-z\d]+)*(?:\s|$))|(?<=dsh-session):/g;

/** The first mark of a line that Markdown could read as the start of a block, or as an underline. */
const BLOCK_MARK = /^([\s\p{Cf}]*(?:\d{1,9}(?=[.)](?:\s|$)))?)((?<=\d)[.)]|[#>[<|:=_+*-]|`(?=``)|~(?=~~))/u;
/** Lines that begin with such a mark and are plain text all the same: `--force`, `*.ts`, `**Always**`, `#42`. */
const HARMLESS_START = /^\s*(?:[-+*_]{1,2}[\p{L}\p{N}.]|#\p{N})/u;

function opensBlock(line: string): boolean {
  return BLOCK_MARK.test(line) && !HARMLESS_START.test(line);
}

function escapeBlockMark(line: string): string {
  return opensBlock(line) ? line.replace(BLOCK_MARK, '$1\\$2') : line;
}

/** Replaces the `<` of each tag or token that could end or begin a speaker's part. */
function replaceFrameStarts(text: string, replacement: string): string {
  const unlessType = (start: string, offset: number): string => {
    TYPE_ARGUMENT.lastIndex = offset;
    return TYPE_ARGUMENT.test(text) ? start : replacement;
  };
  return text.replace(FRAME_START, unlessType).replace(TOKEN_START, replacement);
}

function linesOf(text: string): string[] {
  return withoutFrames(text).split(LINE_BREAK);
}

/** A run of backticks that is longer than any in the text. */
function backticksAround(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

/** The text with no tag left that could end or begin a speaker's part. Markdown still shows it as it was typed. */
export function withoutFrames(text: string): string {
  return replaceFrameStarts(text, '&lt;');
}

/** A block quote. Text with Markdown blocks of its own is fenced inside it, so that it keeps every character. */
export function blockQuote(text: string): string {
  const lines = linesOf(text);
  const fence = lines.some(opensBlock) ? [backticksAround(text, 3)] : [];
  return [...fence, ...lines, ...fence].map((line) => (line === '' ? '>' : `> ${line}`)).join('\n');
}

/** Whether the text can stand as paragraphs of its own, just as it is. */
export function isPlain(text: string): boolean {
  const lines = linesOf(text);
  return lines.join('\n') === text && !lines.some(opensBlock);
}

/** A code block from which the text can be copied character for character. Undefined if only {@link inQuotes} can hold it. */
export function codeBlock(text: string): string | undefined {
  const fence = backticksAround(text, 3);
  return linesOf(text).join('\n') === text && !text.includes('\0') ? `${fence}\n${text}\n${fence}` : undefined;
}

/** One item of a list, however many lines it has. */
export function listItem(text: string): string {
  const item = linesOf(text).map(escapeBlockMark).join('\n  ');
  return `- ${item.trim()}`;
}

/** Text for the rest of a line that the kit began, such as a heading or a labelled value. */
export function oneLine(text: string): string {
  return withoutFrames(text.split(LINE_BREAK).join(' '));
}

/** A JSON string, for words inside a sentence of the kit's. */
export function inQuotes(text: string): string {
  return safeJson(text);
}

/** JSON on one line, in which no tag can be read. It parses to the very value. */
export function safeJson(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return replaceFrameStarts(JSON.stringify(value), escape('<')).replace(/[\u0085\u2028\u2029]/g, escape);
}

/** Whether a runtime would act on some of the text, if it came in a message from the person. */
export function holdsCommand(text: string): boolean {
  return text.search(COMMAND_MARK) >= 0;
}

/** {@link inQuotes}, with no command left in it. It parses to the very text. */
export function inQuotesWithoutCommands(text: string): string {
  return inQuotes(text).replace(COMMAND_MARK, (mark) => (mark === '/' ? '\\/' : '\\u003a'));
}

/** A code span, for a path or a name. */
export function codeSpan(text: string): string {
  const line = oneLine(text);
  const ticks = backticksAround(line, 1);
  const padding = /^[` ]|[` ]$/.test(line) ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

/** Markdown that shows a line character for character, for a page that people read. */
export function literal(text: string): string {
  return text
    .split(LINE_BREAK)
    .join(' ')
    .replace(/[\\`*_[\]<>&~#|]/g, '\\$&');
}
