import type { Words } from '../../../host/contract/wording/words.js';

/** The services of DSH's that the kit takes, each with what it is for and what its absence costs. */
export const SERVICES: Record<string, { use: Words; cost: Words }> = {
  agents: {
    use: { en: "notes and the session's directory", zh: '发给智能体的通知和会话目录' },
    cost: { en: '"Accept with notes" and very long feedback are refused', zh: '“接受并附意见”和很长的意见会被拒绝' },
  },
  sessions: {
    use: { en: 'loaded conversations', zh: '已加载的对话' },
    cost: { en: 'no conversation can be read', zh: '无法读取任何对话' },
  },
  sessionQuery: {
    use: { en: 'stored conversations and titles', zh: '已保存的对话和标题' },
    cost: { en: 'only loaded conversations can be read', zh: '只能读取已加载的对话' },
  },
  permissionPresets: {
    use: { en: "a branch's permissions", zh: '分支的权限' },
    cost: { en: 'a branch whose permissions differ waits for you to send', zh: '权限不同的分支会等你手动发送' },
  },
  systemPrompt: {
    use: { en: 'the clarification rules', zh: '追问澄清的规则' },
    cost: { en: 'the agent cannot be told to ask', zh: '无法要求智能体提问' },
  },
  tools: {
    use: { en: 'the requirements tool and the guard', zh: '需求工具和调用前的检查' },
    cost: { en: 'no tool can be offered or refused', zh: '无法提供或拒绝任何工具' },
  },
  llm: {
    use: { en: 'models', zh: '模型' },
    cost: { en: 'no model can be listed or called', zh: '无法列出或调用任何模型' },
  },
  agentDefaultModel: {
    use: { en: 'your default model', zh: '你的默认模型' },
    cost: { en: 'a branch may change your default model', zh: '分支可能会改变你的默认模型' },
  },
  attachments: {
    use: { en: 'stored images', zh: '已保存的图片' },
    cost: { en: "a message's images cannot be sent again", zh: '消息中的图片无法重新发送' },
  },
  agentPresets: {
    use: { en: "a branch's plan mode", zh: '分支的计划模式' },
    cost: { en: 'a branch whose plan mode differs waits for you to send', zh: '计划模式不同的分支会等你手动发送' },
  },
  sandboxPolicy: {
    use: { en: "a branch's writable folders", zh: '分支可写入的文件夹' },
    cost: {
      en: "a branch's writable folders are not compared with its source's",
      zh: '不会比对分支与原会话可写入的文件夹',
    },
  },
  goals: {
    use: { en: 'goals that wait for your answer', zh: '等待你回答的目标' },
    cost: {
      en: 'a goal starts further rounds while a question has no answer',
      zh: '问题尚未回答时，目标仍会开始新的一轮',
    },
  },
  jobs: {
    use: { en: 'background jobs', zh: '后台任务' },
    cost: {
      en: 'a background job goes unnoticed by checkpoints and during a wait',
      zh: '检查点和等待期间都不会察觉后台任务',
    },
  },
  commands: {
    use: { en: 'slash commands', zh: '斜杠命令' },
    cost: {
      en: "the kit's commands are not offered, and no command can be redone",
      zh: '不提供审阅工具的命令，也无法重做任何命令',
    },
  },
  webServer: {
    use: { en: "the replaced plugins' routes", zh: '原插件的路由' },
    cost: { en: "the replaced plugins' routes are not served", zh: '不提供原插件的路由' },
  },
  workspaceRegistry: {
    use: { en: 'workspace roots', zh: '工作区根目录' },
    cost: { en: "plans are read only from the session's directory", zh: '只从会话目录读取计划' },
  },
  loader: {
    use: { en: 'other installed plugins', zh: '其他已安装的插件' },
    cost: { en: 'a plugin that the kit replaces would go unnoticed', zh: '察觉不到已安装的原插件' },
  },
};
