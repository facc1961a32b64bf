export const MASK = '••••';

const NAME = String.raw`(?:api[ _-]?key|(?:access|secret|private)[ _-]?key|secret|token|passw(?:or)?d|密码|密钥|令牌)`;
/** ASCII, so that it ends where Chinese text goes on. It does not end in a sentence's own full stop. */
const VALUE = String.raw`[\w+/=.~!@#$%^&*-]{5,}[\w+/=~!@#$%^&-]`;

/** Code that reads a secret, and names of formats. */
const NO_SECRET = String.raw`(?![a-z_]+(?:\.[a-z_]+)+(?![\w+/=])|(?:base\d\d|sha-?\d+|md5|utf-?\d+|aes-?\d+|oauth2)\b)`;

/** Secrets that their own shape gives away. */
const SHAPES = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:[spr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_)(?=[\w-]*[\dA-Z])[\w-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{30,}/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

/** Secrets that what comes before them gives away. The first group is kept. */
const SETTINGS = [
  /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
  new RegExp(String.raw`(\b(?:Bearer +|Basic +(?=[\w+/=]{12})))(?=\S*[\d=])${VALUE}`, 'gi'),
  new RegExp(String.raw`(${NAME}["'\x60*]{0,2} ?= ?["'\x60]?)(?!(?<=token ?= ?)\d+\b)${NO_SECRET}${VALUE}`, 'gi'),
  // In prose a plain word may follow, as in "the token is expired".
  new RegExp(
    String.raw`(${NAME}["'\x60*]{0,2}(?: ?[:：是为] ?| is | )["'\x60“]?)${NO_SECRET}(?=[!-~]*\d)(?=[!-~]*[a-z])${VALUE}`,
    'gi',
  ),
];

/** Commit hashes have one case, and long names have few digits. */
function looksRandom(word: string): boolean {
  return /[a-z]/.test(word) && /[A-Z]/.test(word) && (word.match(/\d+/g)?.length ?? 0) >= 3;
}

/** Masks what looks like a key, a token or a password. A secret that looks like an ordinary word gets through. */
export function maskSecrets(text: string): string {
  const shaped = SHAPES.reduce((masked, shape) => masked.replace(shape, MASK), text);
  return SETTINGS.reduce((masked, setting) => masked.replace(setting, `$1${MASK}`), shaped).replace(
    /[A-Za-z\d+]{32,}={0,2}/g,
    (word) => (looksRandom(word) ? MASK : word),
  );
}
