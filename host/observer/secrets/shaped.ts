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

/** What secretlint's rules leave out: DeepSeek's keys among others, and secrets that a model quotes only in part. */
const SHAPES: Shape[] = [
  {
    pattern:
      /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:\s|\\n)*(?:Proc-Type:[^\n]*\n[^\n]*\s*)?(?:[\w+/=]{16}[\w+/=]*(?:\s|\\n)*)+)/g,
  },
  { pattern: /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:(?!-----BEGIN)[^])*?-----END [A-Z ]{0,40}-----)/g },
  {
    pattern: /(?<![\w-])((?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|hf_|gsk_|xai-|whsec_|pypi-|AIza)[\w-]{16,})/g,
    accepts: (secret) => looksRandom(secret) || /(?=[a-z]{0,40}[A-Z\d])[a-zA-Z\d]{20}/.test(secret),
  },
  { pattern: /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g },
  { pattern: /:\/\/[^\s/:@]{0,200}:([^\s/]{1,200})(?=@)/g, accepts: (secret) => !standsForSecret(secret) },
  {
    pattern: /\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,80}:([^\s"'`]+)/g,
    accepts: (secret) => !standsForSecret(secret),
  },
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
