import { seamOf, type Diagnosis, type FeatureId } from '../../host/contract/status.js';
import type { Words } from '../../host/contract/wording/words.js';
import type { Application, FunctionName } from './application.js';

const FUNCTIONS: Record<FunctionName, { found: Words; missing: Words }> = {
  read: {
    found: { en: 'conversations', zh: '对话' },
    missing: { en: 'no conversation can be read', zh: '无法读取任何对话' },
  },
  send: {
    found: { en: 'feedback, reviews and the messages of branches', zh: '意见、复盘和分支的消息' },
    missing: { en: 'the kit cannot start a turn', zh: '审阅工具无法发起一轮对话' },
  },
  fork: {
    found: { en: 'branches', zh: '分支' },
    missing: { en: 'no message can be edited or retried', zh: '无法编辑或重试消息' },
  },
  complete: {
    found: { en: 'notes', zh: '提醒' },
    missing: { en: 'no model can be called for notes', zh: '无法调用模型来生成提醒' },
  },
  folder: {
    found: { en: 'checkpoints, plan files and projects', zh: '检查点、计划文件和项目' },
    missing: {
      en: 'no file is saved, compared or read, and sessions have no project',
      zh: '不会保存、比较或读取任何文件，会话也没有所属项目',
    },
  },
};

const NEEDS: Record<FeatureId, FunctionName[]> = {
  planReview: [],
  changeReview: ['read', 'send'],
  checkpoints: ['read', 'folder'],
  branches: ['read', 'send', 'fork'],
  clarify: ['read'],
  requirements: ['read'],
  observer: ['read', 'complete'],
  reviews: ['read', 'send'],
  memory: ['read'],
};

/** Names each function that the application left out, and what is off for want of it. */
export function diagnosisOf(application: Application): Diagnosis {
  const seams = (Object.keys(FUNCTIONS) as FunctionName[]).map((name) => {
    const found = application.has(name);
    return seamOf(name, found, FUNCTIONS[name][found ? 'found' : 'missing']);
  });
  const off: Diagnosis['off'] = {};
  for (const [feature, needs] of Object.entries(NEEDS) as [FeatureId, FunctionName[]][]) {
    const names = needs.filter((name) => !application.has(name));
    if (names.length > 0) off[feature] = { kind: 'left-out', names };
  }
  return { seams, off, problems: [] };
}
