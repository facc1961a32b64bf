import { empty, error, exhibit, type Exhibits, type Translate } from './exhibit.js';

const fence = (language: string, code: string): string => `\`\`\`${language}\n${code}\n\`\`\`\n`;

export function sampleText(t: Translate, span: 'month' | 'week'): string {
  return t(
    `### Cache (sample)\n\nEntries expire after **one ${span}**.\n\n- [x] Measure the hit rate\n- [ ] Choose a size\n`,
    `### 缓存（示例）\n\n条目在 **${span === 'month' ? '一个月' : '一周'}**后过期。\n\n- [x] 测量命中率\n- [ ] 确定容量\n`,
  );
}

const view = exhibit(
  'markdown-view',
  'Shows untrusted Markdown of any size.',
  '显示任意大小、不受信任的 Markdown。',
).in((t) => {
  const table = `${t('| Tier | Size |', '| 层级 | 容量 |')}\n|---|--:|\n| Redis | 2 GB |\n`;
  const flow = t('Request --> Cache --> Database', '请求 --> 缓存 --> 数据库');
  const markdown = [sampleText(t, 'month'), table, fence('js', 'const cache = new Cache({ days: 30 });')].join('\n');
  const formulas = t(
    'Wait \\(t_n = 2^n\\) seconds. It costs $5 now and $10 later.\n\n$$\n\\text{total} = \\sum_i w_i\n$$\n',
    '等待$t_n = 2^n$秒。现在$5，以后$10。\n\n$$\n\\text{总计} = \\sum_i w_i\n$$\n',
  );
  const sections = t(
    '**Status:** Draft\n**Risk:** High\n\n> [!WARNING]\n> This empties D:\\shop\\.cache.\n\n<details>\n<summary>Rejected</summary>\n\n- Cron\n\n</details>\n',
    '**状态：**草稿\n**风险：**高\n\n> [!WARNING]\n> 这会清空 D:\\shop\\.cache。\n\n<details>\n<summary>已否决</summary>\n\n- 定时任务\n\n</details>\n',
  );
  return [
    { name: t('Document', '文档'), properties: { markdown } },
    { name: t('Diagram', '图表'), properties: { markdown: fence('mermaid', `flowchart LR\n  ${flow}`) } },
    { name: t('Formulas', '公式'), properties: { markdown: formulas } },
    { name: t('Alert and section', '提示与折叠'), properties: { markdown: sections } },
    {
      name: t('HTML and images', 'HTML 与图片'),
      properties: { markdown: '<b>HTML</b> <!-- List<String> -->\n\n![logo.png](logo.png)\n' },
    },
    { ...empty(t), isBlank: true },
    { ...error(t), properties: { markdown: fence('mermaid', 'flowchart LR\n  A --> (((') } },
  ];
});

const diff = exhibit('markdown-diff', 'Shows how a document changed, word by word.', '逐词显示文档的改动。').in((t) => {
  const previous = sampleText(t, 'month');
  const markdown = sampleText(t, 'week');
  const steps = Array.from({ length: 8 }, (_, index) => t(`\nStep ${index + 1}.\n`, `\n第 ${index + 1} 步。\n`)).join(
    '',
  );
  return [
    { name: t('Changed', '有改动'), properties: { previous, markdown } },
    { name: t('Folded', '折叠'), properties: { previous: previous + steps, markdown: markdown + steps } },
    { name: t('All new', '全部新增'), properties: { markdown } },
    empty(t),
  ];
});

export const markdownExhibits: Exhibits = [view, diff];
