import { isTechnical, looksRandom, standsForSecret, type Span } from './values.js';

interface Shape {
  /** Its group is the secret, and ends the match. */
  pattern: RegExp;
  accepts?: (secret: string, found: RegExpExecArray) => boolean;
}

const SPOKEN_OF = /\b(?:keys?|tokens?|secrets?|passwords?|credentials?)\b|密钥|令牌|密码|凭[证据]/i;
const NEARBY = 80;

function isCalledSecret(secret: string, { input, index }: RegExpExecArray): boolean {
  const isMixed = /[a-z]/.test(secret) && /[A-Z]/.test(secret) && /\d/.test(secret);
  const around = input.slice(Math.max(0, index - NEARBY), index + secret.length + NEARBY);
  // A hexadecimal hash has one case, and a path has words.
  return isMixed && looksRandom(secret) && !/\/[a-z]{4,}\//.test(secret) && SPOKEN_OF.test(around);
}

function isCookie(secret: string, { input, index }: RegExpExecArray): boolean {
  return looksRandom(secret) && /\bcookie["']?: [^\n]*$/i.test(input.slice(Math.max(0, index - 300), index));
}

const PREFIXES = String.raw`
  [sr]k[-_] gh[pousr]_ github_pat_ gl(?:pat|rt|dt)- hf_ gsk_ xai- pplx- r8_ whsec_ pypi- dckr_pat_ do[opr]_v1_
  AIza GOCSPX- ya29\. hv[sb]\. LTAI AKID \d{8,10}:AA`
  .trim()
  .split(/\s+/);

/** A sentence may go on after an option, as in "sshpass -p exposes it". */
const NO_WORD = String.raw`(?![a-z]+(?:[\s.,]|$))`;
/** What comes before a password in a command, where no name gives it away. */
const PASSWORD_PLACES = [
  String.raw`curl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,80}:`,
  String.raw`(?:mysql|mariadb)(?:-?dump|admin)? (?:[^\n|;&]{0,200}? )?-p(?!\d+:\d)`,
  String.raw`(?:docker login|mongo(?:sh|dump|restore)) (?:[^\n|;&]{0,200}? )?-p ${NO_WORD}`,
  String.raw`redis-cli (?:[^\n|;&]{0,200}? )?-a ${NO_WORD}`,
  `sshpass -p ?${NO_WORD}`,
  `(?:IDENTIFIED (?:WITH \\w{1,40} )?BY|PASSWORD) (?=')`,
];

/** What secretlint's rules leave out: DeepSeek's keys among others, and secrets that a model quotes only in part. */
const SHAPES: Shape[] = [
  {
    pattern:
      /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s|\\n)*(?:Proc-Type:[^\n]*\n[^\n]*\s*)?(?:[\w+/=]{16}[\w+/=]*(?:\s|\\n)*)+)/g,
  },
  { pattern: /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:(?!-----BEGIN)[^])*?-----END [A-Z ]{0,40}-----)/g },
  {
    pattern: new RegExp(String.raw`(?<![\w-])((?:${PREFIXES.join('|')})[\w-]{16,})`, 'g'),
    accepts: (secret) => looksRandom(secret) || /(?=[a-z]{0,40}[A-Z\d])[a-zA-Z\d]{20}/.test(secret),
  },
  { pattern: /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g },
  { pattern: /:\/\/[^\s/:@]{0,200}:([^\s/]{1,200})(?=@)/g, accepts: (secret) => !standsForSecret(secret) },
  {
    pattern: new RegExp(String.raw`\b(?:${PASSWORD_PLACES.join('|')})["']?([^\s"'\x60]+)`, 'g'),
    accepts: (secret) => !standsForSecret(secret),
  },
  {
    pattern: /<[\w:.-]{0,40}(?:password|passphrase|secret|api[_-]?key)>([^\s<]{4,200})(?=<\/)/gi,
    accepts: (secret) => !standsForSecret(secret),
  },
  // Whoever has a signed address, or a session's cookie, needs no password.
  { pattern: /[?&](?:sig|(?:x-\w{1,8}-)?signature)=([\w%+/-]{16,}=*)/gi, accepts: looksRandom },
  { pattern: /=([\w%+/.-]{15,}[\w%+/-]=*)/g, accepts: isCookie },
  {
    pattern: /\b(?:[Bb]earer|Basic) +([\w+/.~-]{7,}[\w+/~-]=*)/g,
    accepts: (secret) => looksRandom(secret) && !isTechnical(secret) && !standsForSecret(secret),
  },
  { pattern: /(?<![\w+/.:-])([A-Za-z\d][A-Za-z\d+/]{31,}={0,2})(?![\w-]|\.\w)/g, accepts: isCalledSecret },
];

/** The secrets that their own shape, or that of what they stand in, gives away. */
export function shapedSecretsIn(text: string): Span[] {
  return SHAPES.flatMap(({ pattern, accepts }) =>
    [...text.matchAll(pattern)].flatMap((found): Span[] => {
      const secret = found[1] ?? '';
      const start = found.index + found[0].length - secret.length;
      return accepts?.(secret, found) === false ? [] : [[start, start + secret.trimEnd().length]];
    }),
  );
}
