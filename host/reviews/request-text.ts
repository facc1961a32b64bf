import type { AgentNote } from '../contract/answer.js';

export type ReviewLanguage = 'en' | 'zh';

const REQUESTS: Record<ReviewLanguage, (hasCard: boolean) => AgentNote> = {
  en: (hasCard) => ({
    summary: 'Review this session',
    text: `The user asks for a review of this session. Write it now, in English, from the conversation alone: use no tools, change nothing and ask nothing. Use exactly these four headings.

## Session summary
What was asked, what was done, and where it stands.

## Conclusions and decisions
What was decided and why, including the approaches that were rejected.

## Successful practices
What is worth doing again, each with the conditions under which it applies.

## Candidate long-term memories
A list of 3 to 8 items. Each is one sentence that stands on its own and will still be true in later sessions. Leave out passing remarks, credentials, and whatever the project's instructions already say.

Do not save any memory yourself, in a file or with a tool. Only the user does that.${hasCard ? ' End with this line, outside the list: "Choose what to remember in the card below."' : ''}`,
  }),
  zh: (hasCard) => ({
    summary: '复盘本次会话',
    text: `用户希望复盘本次会话。请现在用中文撰写，只依据对话内容：不要调用工具，不要做任何改动，也不要提问。请严格使用以下四个标题。

## 会话摘要
用户要什么、做了什么、目前进展如何。

## 结论与决定
做了哪些决定及其理由，包括被否决的方案。

## 成功经验
哪些做法值得沿用，并写明各自的适用条件。

## 候选长期记忆
列出 3 到 8 条。每条一句话，脱离上下文也能看懂，并且在以后的会话中依然成立。不要写随口一提的话、凭据，或项目说明中已有的内容。

不要自行保存任何记忆，无论写入文件还是调用工具；只有用户可以保存。${hasCard ? '最后在列表之外单独写一行：“请在下方卡片中选择要记住的内容。”' : ''}`,
  }),
};

/** `hasCard` says whether the person will be shown the candidates to choose from. */
export function reviewRequest(language: ReviewLanguage, hasCard: boolean): AgentNote {
  return REQUESTS[language](hasCard);
}
