/** How each reason to hold a call back begins. A page knows such a call by it, in stored sessions too. */
export const HELD_BACK = {
  unanswered: 'a question that you asked the user',
  sameStep: 'this call was issued together',
  child: 'the agent that you work for',
};
