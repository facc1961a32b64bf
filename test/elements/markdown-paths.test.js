import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { renderedText } from '../../elements/markdown/blocks.ts';
import { parseMarkdown } from '../../host/contract/markdown/parse.ts';
import { renderBlocks, renderHtml } from '../support/markdown.js';
import { cases, mismatches } from '../support/markdown-outline.js';
import { suite } from '../support/suite.js';

const test = suite('paths and names');

const NAMES = cases`
  D:\shop\.cache
  D:\shop\_old
  d:\_a\#b\(c)\[d]\!e\$f\~g\-h\+i
  C:\$Recycle.Bin
  C:\Program Files (x86)\_app\.config
  C:\Users\John Doe\.ssh
  D:\logs\*.log
  D:\项目\_旧版\.缓存
  D:\shop\
  \\server\share\_old
  \\nas01\.snapshots
  \\host\c$\_x
  \\?\C:\_long
  \\.\pipe\_name
  \\wsl$\Ubuntu\.config
  .\.venv\Scripts
  ..\..\_shared
  ~\.ssh\_config
  %APPDATA%\.kit\_cache
  %USERPROFILE%\_old
  $env:TEMP\_build
  $HOME\.config
  shop\.cache
  shop\src\_old
  src\_old
  my_app\_old
  shop\__init__.py
  app\[id]\page.tsx
  node_modules\@scope
  node_modules\.bin
  build\*.o
  src\**\*.ts
  HKLM\Software\_Kit
  shop/__init__.py
  __init__.py
  __init__
  __main__
  __proto__
  __pycache__
  __tests__/
  __helpers__/a.ts
  src/__custom__
  src/__tests__/__snapshots__/a.snap
  self.__secret__
  __render__()
  src/_old_/a.ts
  pages/_app.tsx
  _config.yml
  lib/class_.py
  src/**/*.ts
  **/*.test.ts
  **/node_modules/**
  **/__tests__/**
  src/*/index.ts
  dist/**
  packages/*
  *.ts
  *.{js,ts}
  *.test.*
  test_*.py
  *_test.go
  @scope/*
  /api/*/users/*
  AWS_*
  feature-*
  src/*_test.go
  COUNT(*)
  items[*].id
  *args
  **kwargs
  __dirname
  文档/**/*.md
  <root>\.cache
  \.git\hooks
  \d+\.\d+
  __matmul__
  __ior__
  __globals__
  __VERSION__
  __asm__
  1024*1024*4
  width*height
  (a+b)*c
  2**10
  x**2
`.map(([name]) => name);

test('a name keeps every character, on screen and in a quote, beside any other and in either language', async () => {
  const name = fc.constantFrom(...NAMES);
  const sentences = [
    (a, b) => `Delete ${a} and ${b}, then stop.`,
    (a, b) => `See (${a}), "${b}" too`,
    (a, b) => `删除${a}，再修改 ${b} 文件。`,
    (a, b) => `先改${a}、${b}。`,
    (a, b) => `- ${a}\n- ${b}`,
    (a, b) => `| a | b |\n|-|-|\n| ${a} | ${b} |`,
    (a, b) => `**Edit ${a} now** and *then* ${b} too`,
  ];
  const keeps = async (sentence, first, second) => {
    const source = sentence(first, second);
    const blocks = await renderBlocks(source);
    const quoteAt = (start, { length }) => renderedText(blocks, { start, end: start + length });
    const quotes = [quoteAt(source.indexOf(first), first), quoteAt(source.lastIndexOf(second), second)];
    assert.equal(quotes, [first, second], `${source} ⇒ ${blocks[0].html}`);
    assert.is(blocks[0].html.match(/<(?:em|strong)>/g)?.length ?? 0, source.startsWith('**E') ? 2 : 0, source);
  };
  for (const sentence of sentences) for (const each of NAMES) await keeps(sentence, each, each);
  const property = fc.asyncProperty(fc.constantFrom(...sentences), name, name, keeps);
  await fc.assert(property, { seed: 21, numRuns: Number(process.env.RUNS ?? 500) });
});

test('real emphasis and escapes still work, also around and beside a path', async () => {
  const found = await mismatches(cases`
    __bold__, _slanted_, **bold**, *slanted*, __two words__ ⇒ strong{bold}, em{slanted}, strong{bold}, em{slanted}, strong{two words}
    __注意__：**重要**/**紧急** ⇒ strong{注意}：strong{重要}/strong{紧急}
    **a**/**b**/**c**, *yes*/*no*, _yes_/_no_ ⇒ strong{a}/strong{b}/strong{c}, em{yes}/em{no}, em{yes}/em{no}
    **src/a.ts**, *src/a.ts*, _src/a.ts_, __src/a.ts__ ⇒ strong{src/a.ts}, em{src/a.ts}, em{src/a.ts}, strong{src/a.ts}
    **src/** and **/api/users** and **.env** and *.env* ⇒ strong{src/} and strong{/api/users} and strong{.env} and em{.env}
    **/api/users returns 404** ⇒ strong{/api/users returns 404}
    **src/**/*.ts** and **shop/__init__.py** and **__init__.py** ⇒ strong{src/**/*.ts} and strong{shop/__init__.py} and strong{__init__.py}
    **D:\shop\_old** and **D:\shop\** ⇒ strong{D:\shop\_old} and strong{D:\shop\}
    *Skip *.ts and src/*.js files.* ⇒ em{Skip *.ts and src/*.js files.}
    _Read _config.yml first_ ⇒ em{Read _config.yml first}
    *Note:* one, *Done.* two, **config**.json, *wrapped⏎over lines.* ⇒ em{Note:} one, em{Done.} two, strong{config}.json, em{wrapped over lines.}
    ***Both.*** and **bold *inner.*** ⇒ em{strong{Both.}} and strong{bold em{inner.}}
    删除 D:\项目\_旧版 和 lib/class_.py, \\nas\c$\_x and "AWS_*"
    Ignore *.log and temp*, char *p and void* q
    __NOTE__ un**believ**able, *a*b, **v2**(beta), 这是*重点*内容 ⇒ strong{NOTE} unstrong{believ}able, em{a}b, strong{v2}(beta), 这是em{重点}内容
    **_both_** and *_both_* ⇒ strong{em{both}} and em{em{both}}
    *so a*b holds* ⇒ em{so a*b holds}
    ´*´ and *.ts, ´a/*´ *real* ⇒ code{*} and *.ts, code{a/*} em{real}
    snake\_case, \_\_init\_\_.py, \*stars\*, 2 \* 3, a\*b, \# one, a \\ b ⇒ snake_case, __init__.py, *stars*, 2 * 3, a*b, # one, a \ b
    1\. Not a list ⇒ 1. Not a list
    src/\*\*/\*.ts and src/my\_file.py ⇒ src/**/*.ts and src/my_file.py
    C:\\Users\\me\\.ssh and \\\\server\\share ⇒ C:\Users\me\.ssh and \\server\share
    D:\a\_b and snake\_case, then \*this\* ⇒ D:\a\_b and snake_case, then *this*
    Open D:\shop\⏎now, or stop\⏎here ⇒ Open D:\shop\ now, or stop↵here
  `);
  assert.equal(found, []);
});

test("a link's destination keeps its separators", () => {
  const [link] = parseMarkdown(String.raw`[a](D:\shop\.cache\_a.ts)`).children[0].children;
  assert.is(link.url, String.raw`D:\shop\.cache\_a.ts`);
});

test('a path with a space is an address, and a site is no file', async () => {
  const addresses = async (source) => (await renderHtml(source)).match(/(?<= )(?:href|data-file)="[^"]*"/g);
  for (const path of [
    'my notes.md',
    'docs/设计 文档.md#L3',
    './shot (1).png',
    String.raw`C:\Program Files\_a\b.ts:2`,
  ]) {
    for (const link of [`[\`a\` **b**](${path})`, `![a](${path})`])
      assert.equal(await addresses(`See ${link}.`), [`data-file="${path}"`], link);
  }
  assert.equal(await addresses('[a](a.md "b c.md") [b](www.example.com/c)'), [
    'data-file="a.md"',
    'href="https://www.example.com/c"',
  ]);
  assert.is(await addresses('[a](see above) b](c d.md) `[e](f g.md)` [h](two\nlines.md)'), null);
});

test.run();
