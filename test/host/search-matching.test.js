import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { matches, parseQuery, snippetOf } from '../../host/contract/search/index.ts';
import { shownText } from '../../host/reviews/search/shown-text.ts';
import { suite } from '../support/suite.js';

const test = suite('what a search matches');

const finds = (markdown, search) => matches(parseQuery(search), shownText(markdown));

/** Each case is a text, the searches that find it, and those that must not. */
function check(cases) {
  const wrong = cases.flatMap(([text, found, missed = []]) => [
    ...found.filter((search) => !finds(text, search)).map((search) => `${search} misses ${text}`),
    ...missed.filter((search) => finds(text, search)).map((search) => `${search} finds ${text}`),
  ]);
  assert.equal(wrong, []);
}

const marked = (text, search) =>
  snippetOf(parseQuery(search), text)
    .map((part) => (part.isMatch ? `<${part.text}>` : part.text))
    .join('');

test('Chinese needs no spaces, also beside English and digits', () => {
  check([
    [
      '加上 Redis 缓存，并修复数据库的迁移脚本',
      ['Redis缓存', '数据库迁移', '数据库迁移脚本', '迁移数据库', '缓存redis', 'redis的缓存', '库', '数据库和缓存'],
      ['数据库备份', 'MySQL缓存', '数据仓库', '缓存库'],
    ],
    ['数据库迁移用了Redis缓存', ['数据库的迁移', 'redis 缓存', '"Redis 缓存"', '"数据库 迁移"']],
    ['端口改成 8081，在第 3 轮修复了 bug', ['8081端口', '第3轮', '修bug', '８０８１'], ['第8轮', '8082端口']],
    ['见 文档/说明.md 和 C 语言', ['文档/说明.md', '说明.md', 'c语言'], ['文档.md', 'd语言']],
    ['𠮷野家的订单', ['𠮷野家订单', '𠮷'], ['𠮷订单']],
  ]);
});

test('characters that are only scattered over a text are no match', () => {
  check([
    ['数量已核对，据说仓库要迁走，先移开', [], ['数据库迁移', '数据', '迁移', '数据库']],
    ['数据已备份，仓库已经迁移', ['数据迁移'], ['数据库迁移']],
    ['项目很多', [], ['目的', '的', '的的', '了解']],
    ['## 数据\n\n库存充足', [], ['数据库']],
  ]);
});

test("either language's punctuation parts words, and either language's quotes make a phrase", () => {
  const phrases = (words) => ['""', '“”', '「」', '『』', '‘’', "''", '《》', '＂＂'].map(([a, b]) => a + words + b);
  check([
    ['修复数据库的迁移脚本，加上缓存', phrases('迁移脚本'), phrases('数据库迁移')],
    ['The rate limiter is fine', phrases('rate limiter'), phrases('limiter rate')],
    [
      '缓存用 Redis，队列用 Kafka。',
      ['缓存，队列', '队列、缓存', '队列,缓存', 'kafka；redis', '缓存？', '缓存?', '（队列）', '(缓存)', '【Redis】'],
      ['缓存，日志'],
    ],
    ['缓存用 Redis，队列用 Kafka。', ['kafka,redis', 'redis?', '(redis)', 'redis.', '"Redis, 队列"', '"redis', '，']],
    ['Use a cache, then a queue (Kafka).', ['“cache，then”', '"queue（Kafka）"'], ['"cache then"', '；']],
    ['Don’t say “never” at 10:30', ["don't", "don't say 'never'", '10：30'], ['10:31', '30：10']],
  ]);
});

test('any mark beside Chinese parts words, and a space that was not typed is no obstacle', () => {
  const joined = [...'/|+·.—-&～'].map((mark) => `迁移${mark}缓存`);
  const around = ['[缓存]', '〈缓存〉', '<缓存>', '〔缓存〕', '#缓存', '*缓存*', '缓存～', '‘缓存'];
  check([
    ['加上 Redis 缓存，并修复迁移脚本', [...joined, ...around, 'Redis-缓存', '缓存/Redis'], ['缓存/队列', 'C++缓存']],
    ['升级到 Node 22 之后快了 30 ms', ['Node22', '升级node22', '30ms'], ['node21之后', 'node23', '"node22"']],
    ['We use the rate limiter', ['rate-limiter'], ['limiter-rate', 'rate_limiter']],
    ['用 --force 参数，命中率 95%', ['用--force', '95%命中率'], ['用--soft', '96%命中率']],
  ]);
});

test('case, width, accents and composition make no difference', () => {
  check([
    ['ＳＱＬ in İzmir, ΟΔΟΣ, Привет', ['sql', 'izmir', 'οδος', 'ПРИВЕТ']],
    ['A cafe\u0301 with hy\u00adphens\u00a0here', ['café', 'CAFE', '"hyphens here"']],
  ]);
});

test('a phrase runs across links, emphasis and wrapped lines, but not into the next paragraph or cell', () => {
  check([
    [
      'The [rate *limiter*](https://example.com/hidden "tip") uses **token\nbuckets** &amp; `redis`.',
      ['"the rate limiter uses token buckets & redis"', '"**token buckets**"', '`redis`'],
      ['hidden', 'amp', '**', ']('],
    ],
    ['> 修复**“数据库”**的\n> [迁移][1]脚本\n\n[1]: x', ['"的迁移脚本"', '"修复"'], ['**', '>']],
    ['| One | Two |\n|---|---|\n| `a | b` | last |', ['"a | b"', 'last'], ['"one two"', '---']],
    ['- [x] first\n- second', [], ['"first second"', '[x]']],
    ['```markdown\n## Summary\n\nAll **is** well\n```', ['"all is well"'], ['##']],
    ['> [!WARNING]\n> Press <kbd>Ctrl</kbd> now[^1]\n\n[^1]: Really', ['"press ctrl now"', 'really'], ['kbd']],
  ]);
});

test('code, paths and names keep their marks', () => {
  check([
    ['Edit shop/__init__.py and `__main__.py`', ['__init__.py', 'shop/__init__.py', '__main__'], ['shop/init']],
    ['Edit __init__.py, __all__ and __bold words__', ['__init__.py', '__all__', '"and bold words"']],
    ['We use C++ and C#, .env, run() and --force', ['C++', 'c#', '.env', 'run()', '--force', 'C++?', '(C++)']],
    ['We use C. Environments run with force', [], ['C++', 'c#', '.env', 'run()', '--force', '.*']],
    [String.raw`Delete D:\shop\.cache and D:\shop\_old`, [String.raw`D:\shop\.cache`, String.raw`shop\_old`]],
    [String.raw`A snake\_case Array<string> of 2*3*4`, ['snake_case', 'Array<string>', '2*3*4']],
    ['```js\nconst **kwargs = a[0];\n```', ['**kwargs', 'a[0]'], ['js']],
    ['See <https://example.com/a_b_c?x=1>', ['https://example.com/a_b_c?x=1']],
  ]);
});

test('a snippet marks the words as they were written, where most of them stand together', () => {
  assert.is(
    marked('加上 Redis 缓存，并修复数据库的迁移脚本', 'Redis缓存 数据库迁移'),
    '加上 <Redis 缓存>，并修复<数据库>的<迁移>脚本',
  );
  assert.is(marked('A， b， c 和 ＳＱＬ\nCafé', 'sql cafe'), 'A， b， c 和 <ＳＱＬ> <Café>');
  const filler = 'filler '.repeat(60);
  for (const gap of ['', 'a ', 'ab ', 'abc ']) assert.match(marked(`${filler}${gap}cache`, 'cache'), /^…filler /);
  assert.match(marked(`cache ${filler} the queue is a cache ${filler}`, 'cache queue'), /^….*<queue> is a <cache>.*…$/);
  assert.ok(marked(`${'😀'.repeat(200)}x${'😀'.repeat(200)}`, 'x').isWellFormed());
});

test('any text is found by any stretch of itself, and its snippet loses nothing', () => {
  const characters = fc.constantFrom(...'ab1 数据库的和，。.-_+(): É😀');
  const texts = fc.array(characters, { minLength: 1, maxLength: 40 });
  const property = fc.property(texts, fc.nat(40), fc.nat(12), (list, start, length) => {
    const text = list.join('').replace(/ +/g, ' ').trim();
    const query = parseQuery(list.slice(start, start + length).join(''));
    assert.ok(matches(query, text));
    assert.is(
      snippetOf(query, text)
        .map((part) => part.text)
        .join(''),
      text,
    );
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.RUNS ?? 3000) });
});

test.run();
