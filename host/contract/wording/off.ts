import type { FeatureId, OffReason } from '../status.js';
import type { Words } from './words.js';

/** As Settings names them. */
export const FEATURE_NAMES: Record<FeatureId, Words> = {
  planReview: { en: 'Plan review', zh: '计划审阅' },
  changeReview: { en: 'Change review', zh: '改动审阅' },
  checkpoints: { en: 'Checkpoints', zh: '检查点' },
  branches: { en: 'Edit and retry', zh: '编辑与重试' },
  clarify: { en: 'Clarification', zh: '追问澄清' },
  requirements: { en: 'Requirements record', zh: '需求记录' },
  reviews: { en: 'Session reviews', zh: '会话复盘' },
  memory: { en: 'Memory', zh: '记忆' },
  observer: { en: 'You should know', zh: '你应该知道' },
};

/** Why a feature is off, to stand under its name. */
export function offWords(off: OffReason): Words {
  switch (off.kind) {
    case 'switched-off':
      return { en: 'Switched off in Settings.', zh: '已在设置中关闭。' };
    case 'undecided':
      return {
        en: 'Off until you decide, because your saved settings could not be read.',
        zh: '无法读取你保存的设置，在你决定之前此功能保持关闭。',
      };
    case 'original-installed':
      return { en: `Off while ${off.packageName} is installed.`, zh: `已安装 ${off.packageName}，此功能暂停。` };
    case 'seam-missing':
      return { en: `Off, because this runtime lacks ${off.seam}.`, zh: `当前运行环境缺少 ${off.seam}，此功能已停用。` };
    case 'left-out':
      return {
        en: `Off, because the application gave no ${off.names.join(' or ')} function.`,
        zh: `应用未提供 ${off.names.join('、')} 函数，此功能已停用。`,
      };
  }
}

export function featureOffWords({ feature, off }: { feature: FeatureId; off: OffReason }): Words {
  const name = FEATURE_NAMES[feature];
  const why = offWords(off);
  return { en: `“${name.en}” is not available. ${why.en}`, zh: `“${name.zh}”不可用。${why.zh}` };
}
