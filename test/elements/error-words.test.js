import * as assert from 'uvu/assert';
import { DEFAULT_SETTINGS } from '../../host/contract/status.ts';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('errors in both languages');
const pages = usePages(test);
const STATUS_ROUTE = '**/api/review-kit/status';

const setLanguage = (page, lang) => page.evaluate((tag) => (document.documentElement.lang = tag), lang);
const reads = (locator, text) => eventually(async () => assert.match(await locator.innerText(), text));

async function mount(page, tag, properties, token) {
  await page.evaluate(
    ([name, values, hostToken]) => {
      const provider = document.createElement('review-kit-provider');
      if (hostToken) provider.client = new window.kit.HostClient({ token: hostToken });
      provider.append(Object.assign(document.createElement(name), values));
      document.querySelector('review-kit-provider')?.remove();
      document.querySelector('main').append(provider);
    },
    [tag, properties, token],
  );
}

test('whatever answers in place of the host, or nothing, is told in the language of the moment', async () => {
  const page = await pages.open();
  const refusal = (error) => (route) => route.fulfill({ status: 409, json: { ok: false, error } });
  const newer = { code: 'FROM_THE_FUTURE', message: 'raw' };
  for (const [answer, en, zh] of [
    [(route) => route.abort(), 'did not answer. Check that it is running.', '服务端没有响应'],
    [(route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }), '(HTTP 502). Check', '（HTTP 502）'],
    [refusal('A gateway with an envelope of its own'), '(HTTP 409). Check', '（HTTP 409）'],
    [refusal({ code: 'FEATURE_OFF', message: 'raw' }), 'This feature is off.', '此功能已关闭'],
    [refusal(newer), 'Something went wrong.', '出了点问题'],
    [refusal({ ...newer, words: { en: '<b>New</b>.', zh: '新的。' } }), '<b>New</b>.', '新的。'],
  ]) {
    await page.unrouteAll();
    await page.route(STATUS_ROUTE, answer);
    await setLanguage(page, 'en');
    await mount(page, 'review-kit-settings', {}, pages.site.token);
    await reads(page.getByRole('alert'), en);
    assert.not.match(await page.getByRole('alert').innerText(), /Failed to fetch|Gateway|raw/i);
    await setLanguage(page, 'zh-CN');
    await reads(page.getByRole('alert'), zh);
    assert.not.match(await page.getByRole('alert').innerText(), /[a-z]/);
  }
  await page.getByText('详情').press('Enter');
  await reads(page.getByRole('alert'), 'raw');
  await assertAccessible(page);
});

test('a wrong token and a missing plan are told in Chinese, with the file named', async () => {
  const page = await pages.open();
  await setLanguage(page, 'zh-CN');
  await mount(page, 'review-kit-settings', {}, 'outdated');
  await reads(page.getByRole('alert'), '令牌缺失或已过期');
  await mount(page, 'plan-review-panel', { path: 'nowhere.md', sessionId: 's' }, pages.site.token);
  await page.getByRole('alert').getByText('文件不存在：nowhere.md。').waitFor();
});

test("a listener's own error is shown as it is, and a browser's is worded", async () => {
  const page = await pages.open();
  await setLanguage(page, 'zh-CN');
  await mount(page, 'retry-button', { sessionId: 's', turn: 1 });
  await page.route('**/nowhere', (route) => route.abort());
  await page.evaluate(() => {
    const failures = [
      () => Promise.reject(new Error('Out of credit.')),
      () => Promise.reject(Object.assign(new Error('raw'), { words: { en: 'Own.', zh: '自定义。' } })),
      () => fetch('nowhere'),
      () => Promise.reject(new DOMException('raw', 'QuotaExceededError')),
      () => Promise.reject(new DOMException('raw', 'NotAllowedError')),
    ];
    document.addEventListener('retry-request', (event) => event.waitUntil(failures.shift()()));
  });
  for (const told of ['Out of credit.', '自定义。', '网络请求失败', '存储空间已满', '浏览器未允许']) {
    await page.getByRole('button').click();
    await reads(page.getByRole('alert'), told);
    assert.not.match(await page.getByRole('alert').innerText(), /raw|fetch/);
  }
});

test('the status page has no English outside its folds', async () => {
  const page = await pages.open();
  await setLanguage(page, 'zh-CN');
  const problem = 'A checkpoint was not saved: the disk is gone';
  const status = {
    settings: DEFAULT_SETTINGS,
    seams: [{ name: 'llm', found: false, detail: 'no model at all', words: { en: 'no model at all', zh: '没有模型' } }],
    off: { observer: { kind: 'seam-missing', seam: 'llm' } },
    problems: [problem],
    problemWords: { [problem]: { en: 'A checkpoint was not saved.', zh: '有一个检查点未能保存。' } },
  };
  const imports = [{ kind: 'notes', from: 'a.json', count: 1, values: [], problems: ['Record 2 was not imported: x'] }];
  await mount(page, 'review-kit-settings', { status, imports });
  await page.getByText('没有模型').waitFor();
  const shown = await page.locator('review-kit-settings').ariaSnapshot();
  assert.match(shown, /有一个检查点未能保存[^]*缺少 llm[^]*记录 2 格式有误/);
  assert.not.match(shown, /[a-z]+ [a-z]+ [a-z]+/i);
});

test.run();
