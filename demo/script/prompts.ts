import { translator, type Language } from '../sections/exhibit.js';

/** What the script expects the person to ask. The first two open the demo, and the page suggests the others. */
export function prompts(language: Language): Record<'investigate' | 'plan' | 'extend' | 'remember', string> {
  const t = translator(language);
  return {
    investigate: t('One client took the API down last week. Find out why.', '上周有一个客户端拖垮了 API，查一下原因。'),
    plan: t('Plan a fix, and let me review it first.', '制定修复计划，先给我审阅。'),
    extend: t('Tell refused clients when to try again.', '告诉被拒绝的客户端何时可以重试。'),
    remember: t('Remember that we never release on a Friday.', '记住：我们从不在周五发布。'),
  };
}
