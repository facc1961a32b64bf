import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepareDsh } from '../../support/install-dsh.js';
import { root } from '../../support/paths.js';

const STORE = join(root, 'test/support/dsh-install/node_modules/.pnpm');
const SCOPE = '@deepseek-ai';

let readmes;

/** The English and the Chinese README of each of DSH's packages, in the order of their names. */
function readReadmes() {
  prepareDsh();
  return readdirSync(STORE)
    .filter((folder) => folder.startsWith(`${SCOPE}+`))
    .sort()
    .map((folder) => join(STORE, folder, 'node_modules', SCOPE))
    .flatMap((scope) =>
      // The other entries are links to what the package depends on.
      readdirSync(scope, { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .flatMap(({ name }) => ['README.md', 'README.zh.md'].map((file) => join(scope, name, file))),
    )
    .filter((path) => existsSync(path))
    .map((path) => readFileSync(path, 'utf8'));
}

/** Odd, so that successive samples begin far apart and in both languages. */
const STRIDE = 37;

/** Real prose: READMEs end to end, in whole lines, up to a size in UTF-8 bytes. Each `sample` begins with another. */
export function proseOf(bytes, sample = 0) {
  readmes ??= readReadmes();
  const first = (sample * STRIDE) % readmes.length;
  const whole = Buffer.from([...readmes.slice(first), ...readmes.slice(0, first)].join('\n'));
  if (whole.length < bytes) throw new Error(`DSH's READMEs hold only ${whole.length} bytes`);
  return whole.subarray(0, whole.lastIndexOf('\n', bytes - 1) + 1).toString();
}

const lines = new Map();

/** The paragraphs and list items of those READMEs that are in `language`: 'English' or 'Chinese'. */
export function linesOfProse(language) {
  if (!lines.has(language)) {
    readmes ??= readReadmes();
    const isChinese = (readme) => /\p{sc=Han}{8}/u.test(readme);
    const chosen = readmes.filter((readme) => isChinese(readme) === (language === 'Chinese'));
    const withoutCode = chosen.join('\n').replace(/^ *```[^]*?^ *```/gm, '');
    lines.set(language, withoutCode.match(/^[^|#\n].{40,}/gm));
  }
  return lines.get(language);
}
