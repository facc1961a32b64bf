/** Each kind of sentence that an import has ever stored, and what it says in Chinese. */
const SENTENCES: [stored: RegExp, zh: string][] = [
  [/^The file was not imported.*/s, '此文件无法读取或格式有误，未导入。下次启动时会再试。'],
  [/^(?:\S+: )?Record (.*?) was not imported.*/s, '记录 $1 格式有误，未导入。'],
  [/^A setting was not imported: (\S+).*/s, '设置 $1 的值无效，未导入。'],
  [/^The model was not imported.*/s, '模型未导入：modelMode 必须是 "follow" 或 "custom"。'],
  [/^(\S+) will be made again.*/s, '$1 缺失或已损坏，将根据复盘的文本重新生成。'],
  [/^The review (\S+) has no project.*/s, '无法读取复盘 $1 所在的会话，因此它没有所属项目。'],
  [
    /^The list of what was imported is damaged.* delete (\S+) in.*/s,
    '导入记录已损坏，因此不再导入。若要重新导入全部内容（包括你后来删除的），请删除审阅工具数据文件夹中的 $1。',
  ],
];

/** An import's problems are stored as English sentences, so they are worded by how they begin. */
export function importProblemInChinese(stored: string): string {
  const known = SENTENCES.find(([pattern]) => pattern.test(stored));
  return known ? stored.replace(...known) : '有一部分内容未导入。';
}
