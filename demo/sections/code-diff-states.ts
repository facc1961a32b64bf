import type { FileChange } from 'dsh-review-kit/elements';
import { empty, error, exhibit, type Exhibits, type Translate } from './exhibit.js';

export const SAMPLE_PATH = 'src/rate-limit.ts';

export function sampleCode(t: Translate, isRevised: boolean): string {
  const either = (earlier: string, later: string): string => (isRevised ? later : earlier);
  return `import { clock } from './clock.js';

/**
 * ${t('Counts the requests of each client (sample).', '统计每个客户端的请求数（示例）。')}
 */
export class RateLimit {
  readonly #counts = new Map<string, number>();
  #windowStart = clock.now();

  constructor(private readonly limit = ${either('100', '600')}) {}

  allows(client: string): boolean {
${either('', '    this.#forgetOldWindow();\n')}    const count = this.#counts.get(client) ?? 0;
    this.#counts.set(client, count + 1);
    return count < this.limit;
  }

  #forgetOldWindow(): void {
    if (clock.now() - this.#windowStart < 60_000) return;
    this.#counts.clear();
    this.#windowStart = clock.now();
  }

  get clients(): string[] {
    return [...this.#counts.keys()];
  }
}

export const message = '${either(t('Too many requests', '请求过多'), t('Too many requests, try again soon', '请求过多，请稍后重试'))}';
`;
}

const file = (hash: string, size: number, mode = 0o644): FileChange['before'] => ({ kind: 'file', hash, size, mode });
const badge = (colour: string, radius: number): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">\n  <rect x="8" y="8" width="80" height="80" rx="${radius}" fill="${colour}"/>\n</svg>\n`;

const diff = exhibit('code-diff', 'Shows how one file changed.', '显示一个文件的改动。').in((t) => {
  const code = { path: SAMPLE_PATH, original: sampleCode(t, false), modified: sampleCode(t, true) };
  const changed = (path: string): FileChange => ({ path, before: file('a', 48_200), after: file('b', 51_900) });
  const script = { path: 'bin/deploy', formerPath: 'deploy.sh', before: file('a', 90), after: file('a', 90, 0o755) };
  const link: FileChange = {
    path: 'current',
    before: { kind: 'link', target: 'v1' },
    after: { kind: 'link', target: 'v2' },
  };
  const binary = { kind: 'binary' } as const;
  const oversized = { kind: 'oversized' } as const;
  return [
    { name: t('Unified', '单栏'), properties: code },
    { name: t('Split', '双栏'), properties: { ...code, view: 'split' } },
    {
      name: t('In review', '审阅中'),
      properties: {
        ...code,
        commentable: true,
        revertable: true,
        marks: [{ side: 'after', first: 10, last: 10, slot: 'note' }],
      },
      content: `<p slot="note" style="margin: 8px 12px">${t('Why 600?', '为什么是 600？')}</p>`,
    },
    { name: t('New file', '新文件'), properties: { path: '.nvmrc', modified: '24' } },
    {
      name: t('Whitespace hidden', '隐藏空白'),
      properties: { path: 'main.py', original: 'x=1\n', modified: 'x = 1\n', hideWhitespace: true },
    },
    {
      name: t('Line endings', '换行符'),
      properties: { path: 'run.bat', original: 'cd app\nnpm ci\n', modified: 'cd app\r\nnpm test\r\n' },
    },
    {
      name: t('Invisible characters', '不可见字符'),
      properties: {
        path: 'auth.js',
        original: "if (role === 'admin') grant();\n",
        modified: "if (role === 'admin\u200b') grant();\n",
      },
    },
    { name: t('Renamed', '重命名'), properties: { change: script } },
    { name: t('Link', '链接'), properties: { change: link } },
    {
      name: t('Picture', '图片'),
      properties: { path: 'badge.svg', original: badge('teal', 8), modified: badge('orange', 40) },
    },
    { name: t('Binary', '二进制'), properties: { change: changed('font.woff2'), original: binary, modified: binary } },
    {
      name: t('Too large', '过大'),
      properties: {
        change: { ...changed('dump.sql'), before: file('a', 5e6), after: file('b', 6e6) },
        original: oversized,
        modified: oversized,
      },
    },
    {
      name: t('Generated', '生成的文件'),
      properties: {
        change: { ...changed('yarn.lock'), isGenerated: true },
        original: 'lit 3.3.2\n',
        modified: 'lit 3.3.3\n',
      },
    },
    { name: t('Loading', '加载中'), properties: { change: changed(SAMPLE_PATH) } },
    empty(t),
    { ...error(t), properties: { path: SAMPLE_PATH, modified: 42 as never } },
  ];
});

export const codeDiffExhibits: Exhibits = [diff];
