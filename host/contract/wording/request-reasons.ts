import { count, type Words } from './words.js';

/** Why a request was not let in, or reached no agent. */
export const requestReasons = {
  'untrusted-host': ({ host }: { host: string }): Words => ({
    en: `The host name "${host}" is not trusted. Use the address that the server printed.`,
    zh: `主机名“${host}”不受信任。请使用服务端输出的地址。`,
  }),
  'foreign-site': (): Words => ({
    en: 'Requests from another site are refused. Use the address that the server printed.',
    zh: '来自其他网站的请求已被拒绝。请使用服务端输出的地址。',
  }),
  'bad-token': (): Words => ({
    en: 'The token is missing or outdated. Open the address that the server printed.',
    zh: '令牌缺失或已过期。请打开服务端输出的地址。',
  }),
  'used-address': (): Words => ({
    en: 'This address is used up. Open the address that the server printed.',
    zh: '此地址已失效。请打开服务端输出的地址。',
  }),
  'refused-by-runtime': (): Words => ({
    en: 'DSH refused this request. Reload the page, and sign in if it asks.',
    zh: 'DSH 拒绝了此请求。请刷新页面，并按提示登录。',
  }),
  'no-route': ({ path }: { path: string }): Words => ({
    en: `The host does not know ${path}. Reload the page, or update the kit.`,
    zh: `服务端无法识别 ${path}。请刷新页面或更新审阅工具。`,
  }),
  'not-installed': ({ path }: { path: string }): Words => ({
    en: `${path} is missing from this installation. Install the kit again.`,
    zh: `安装内容中缺少 ${path}。请重新安装审阅工具。`,
  }),
  'missing-field': ({ field }: { field: string }): Words => ({
    en: `The request lacks ${field}.`,
    zh: `请求缺少 ${field}。`,
  }),
  'unknown-field': ({ field }: { field: string }): Words => ({
    en: `The host does not know the field ${field}. Reload the page, or update the kit.`,
    zh: `服务端无法识别字段 ${field}。请刷新页面或更新审阅工具。`,
  }),
  'invalid-field': ({ field }: { field: string }): Words => ({
    en: `The value of ${field} is not valid.`,
    zh: `${field} 的值无效。`,
  }),
  'field-too-long': ({ field, limit }: { field: string; limit: number }): Words => ({
    en: `${field} is over the limit of ${count(limit)} characters. Shorten it.`,
    zh: `${field} 超过 ${count(limit)} 个字符的上限。请缩短后重试。`,
  }),
  'too-many-items': ({ field, limit }: { field: string; limit: number }): Words => ({
    en: `${field} has more than ${count(limit)} items. Remove some.`,
    zh: `${field} 超过 ${count(limit)} 项的上限。请删除一些后重试。`,
  }),
  'body-too-large': ({ limit }: { limit: number }): Words => ({
    en: `The request is over the limit of ${count(limit)} bytes. Shorten it.`,
    zh: `请求超过 ${count(limit)} 字节的上限。请缩短后重试。`,
  }),
  'cannot-send': (): Words => ({
    en: 'This host cannot send messages to an agent.',
    zh: '此服务端无法向智能体发送消息。',
  }),
  'child-agent': (): Words => ({
    en: 'A child agent takes no messages from you. Write in the main session.',
    zh: '子智能体不接收你的消息。请在主会话中发送。',
  }),
  'review-ended': (): Words => ({ en: 'This review has already ended.', zh: '本次审阅已经结束。' }),
  'no-feedback': (): Words => ({ en: 'There is no feedback to send.', zh: '没有可发送的意见。' }),
  'notes-need-agent': (): Words => ({
    en: "The notes need a message of their own, and this session's agent cannot be reached. Remove them, or try again.",
    zh: '这些意见需要单独发送一条消息，但无法联系此会话的智能体。请删除意见或重试。',
  }),
  'no-reply': (): Words => ({ en: 'The session no longer has this reply.', zh: '会话中已没有这条回复。' }),
  'revision-lost': (): Words => ({
    en: 'The text of this version is no longer stored.',
    zh: '此版本的文本已不再保存。',
  }),
};
