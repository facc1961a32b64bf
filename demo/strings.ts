const en = {
  open: 'Open a Markdown file',
  dark: 'Dark',
  otherLanguage: '中文',
  panel:
    'Select some text and comment on it, then ask for a revision to see the next round. Press ? in the panel for keys.',
  showRevision: 'Show a prepared revision',
  startOver: 'Start over',
  events: 'Events',
  noEvents: 'Events from the elements appear here.',
  draftNotice: 'Appears while the review above has unsent feedback.',
  markdown: 'Edit the text to see it rendered, and compared with how it began.',
};

export const demoStrings: Record<'en' | 'zh', typeof en> = {
  en,
  zh: {
    open: '打开 Markdown 文件',
    dark: '深色',
    otherLanguage: 'English',
    panel: '选中文字并添加批注，然后要求修改，即可看到下一轮。在面板中按 ? 查看快捷键。',
    showRevision: '查看预先准备的修订版',
    startOver: '重新开始',
    events: '事件',
    noEvents: '元素发出的事件会显示在这里。',
    draftNotice: '上方的审阅有未发送的意见时出现。',
    markdown: '编辑文本，即可看到渲染结果以及与初始内容的对比。',
  },
};
