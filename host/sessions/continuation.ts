/** Replies that ask for nothing new. */
const ENGLISH =
  'ok(?:ay)?|yes|yep|yeah|sure|thanks|thank you|(?:please )?(?:continue|proceed|go on|go ahead|carry on|keep going)(?: please)?|please|please do|do it|sounds good|looks good|lgtm|you decide|up to you|your call|use your (?:best )?judge?ment|use (?:the )?defaults';
const CHINESE =
  '(?:请|那就?|你)?(?:好的?|嗯|行|可以|是的?|对的?|没问题|收到|谢谢|继续|接着[做写改]?|你决定|都行|无所谓|看着办|按你的建议(?:来做?|做)|[用按]默认[值的]?)[吧啊呀]?';
const CONTINUATION = new RegExp(`^(?:(?:${ENGLISH})(?:[ ,，、.。!！]+|$)|${CHINESE}[ ,，、.。!！]*){1,12}$`, 'i');
/** Nothing longer can match, and a pasted file is not worth normalising. */
const MAX_LENGTH = 200;

/** Whether a message only tells the agent to go on, as "ok, continue" and "继续吧" do. */
export function isContinuation(text: string): boolean {
  const trimmed = text.trim();
  if (trimmed.length > MAX_LENGTH) return false;
  return CONTINUATION.test(trimmed.replace(/\s+/g, ' ').replace(/嗯+/g, '嗯'));
}
