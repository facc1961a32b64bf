import { isConstantName, isTechnical, looksRandom, standsForSecret, type Span } from './values.js';

/** People choose these, so one may be any word. */
const CHOSEN = String.raw`pass(?:word|wd|phrase)|(?<![a-z])pwd|(?<=_)pass|secret|密码|口令`;
const KEY = String.raw`(?:api|access|secret|private|signing|encryption|account|master)[ _-]?key|密钥`;
/** Lexers and models have tokens too. */
const TOKEN = String.raw`token|credentials?|令牌`;
const ASSIGNS = String.raw`(?<equals> {0,8}(?::=|=>|=(?!=)) {0,8})|(?<colon> ?[:：][*]{0,2} {0,8})`;
const SAYS = String.raw`(?<says>(?: (?:for|of) [^\n,;]{1,40}?)?(?: (?:is|was))?(?: (?:now|still|(?:re)?set|changed|hard-?coded))? (?:is|was|to|as|now|still):? | ?(?:[改设]置?)?[是为成][:：]? ?)`;
const VALUE = String.raw`["'\x60“「](?<quoted>[^\s"'\x60”」][^\n"'\x60”」]{0,500})["'\x60”」]|["'\x60*]{0,2}(?<bare>(?:(?!&\w{1,40}=)[!#-&(-_a-~]){1,2000})`;
/** The value is only looked at, since it may be the next name, as in "secret token: …". */
const NAMED = new RegExp(
  String.raw`(?:(?<key>${KEY})|(?<chosen>${CHOSEN})|${TOKEN})(?=\\?["'\x60*\]]{0,2}(?:${ASSIGNS}|${SAYS}| |(?<=\p{Script=Han}))\\?(?:${VALUE}))`,
  'dgiu',
);
const CLOSING = /[.,;:?)\]}*\\]{1,8}$/;
const SHORTEST = 4;

interface Naming {
  kind: 'chosen' | 'key' | 'token';
  /** `assigned` in code or configuration, `said` to be the secret in prose, or only `beside` its name. */
  link: 'assigned' | 'said' | 'beside';
  isQuoted: boolean;
}

function isSecret(value: string, { kind, link, isQuoted }: Naming): boolean {
  if (value.length < SHORTEST || standsForSecret(value)) return false;
  const isVariable =
    isConstantName(value) ||
    (!isQuoted && /^[a-z_]*(?:pass|pwd|secret|key|token)[a-z_]*$/i.test(value) && /_|[a-z][A-Z]/.test(value));
  if (isVariable || isTechnical(value)) return false;
  if (value.length >= 8 && /\d/.test(value) && looksRandom(value) && !/\s/.test(value)) return true;
  const hasDigit = /\d/.test(value);
  const isOneWord = /^[A-Za-z\d]+$/.test(value) && /[a-z]/i.test(value);
  if (kind === 'token')
    return link !== 'beside' && isOneWord && (value.length >= 24 || (hasDigit && value.length >= 8));
  if (link === 'assigned') return true;
  const isMixed = /^[!-~]{6,}$/.test(value) && /[a-z]/i.test(value) && /\d|[a-z][!@#$%^&+][a-z]/i.test(value);
  if (link === 'beside') return kind === 'chosen' && isMixed && !/[-_/]/.test(value);
  return isMixed || (kind === 'chosen' && (isQuoted || /^\d{6,}$/.test(value)));
}

/** A colon assigns in JSON and YAML. In prose a sentence goes on after it. Evidence has its lines joined into one. */
function linkOf({ input, index, groups = {} }: RegExpExecArray, valueEnd: number): Naming['link'] {
  if (groups.equals !== undefined) return 'assigned';
  if (groups.colon === undefined) return groups.says === undefined ? 'beside' : 'said';
  const isCodeName = /(?:^|[\n\w"'`]|\n[ -]+|\w: (?:\S+ )?)$/.test(input.slice(Math.max(0, index - 60), index));
  const endsThere = /^(?:$|[\n`]| [\w-]+:(?: |$))/.test(input.slice(valueEnd, valueEnd + 60));
  return groups.quoted !== undefined || (isCodeName && endsThere) ? 'assigned' : 'said';
}

/** The secrets that the name before them gives away. */
export function namedSecretsIn(text: string): Span[] {
  return [...text.matchAll(NAMED)].flatMap((found): Span[] => {
    const { chosen, key, quoted, bare = '' } = found.groups ?? {};
    const [start = 0] = found.indices?.groups?.[quoted === undefined ? 'bare' : 'quoted'] ?? [];
    const value = quoted?.replace(/\\$/, '') ?? bare.replace(CLOSING, '');
    const end = start + value.length;
    const kind = chosen ? 'chosen' : key ? 'key' : 'token';
    return isSecret(value, { kind, link: linkOf(found, end), isQuoted: quoted !== undefined }) ? [[start, end]] : [];
  });
}
