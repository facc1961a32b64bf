import type { ClarifyPort } from '../../../../host/clarify/port.js';
import type { Context } from '../../cordis.js';
import type { ChildAgents } from '../seams/child-agents.js';
import { GoalHolds } from '../seams/goals.js';
import { answerLate } from '../seams/late-answers.js';
import { safely, type Report } from '../seams/services.js';
import { sessionApi } from '../seams/session-api.js';
import { liveAgent } from '../seams/sessions.js';
import { OpenQuestions } from './open-questions.js';
import { RunningWork } from './running-work.js';

export function clarifyPort(ctx: Context, report: Report, children: ChildAgents): ClarifyPort {
  const openQuestions = new OpenQuestions(ctx);
  const runningWork = new RunningWork(ctx, children);
  const goals = new GoalHolds(ctx);

  return {
    runningWork: (sessionId) =>
      safely(report, { en: 'Listing background work', zh: '列出后台任务' }, () => runningWork.of(sessionId)) ?? [],

    onRunningWork: (listener) => runningWork.onChange(listener),

    holdGoal(sessionId, isHeld) {
      const agent = liveAgent(ctx, sessionId);
      // Resuming is logged, which cannot be done from inside the logging of another event.
      if (agent)
        queueMicrotask(() => safely(report, { en: 'Holding a goal', zh: '暂停目标' }, () => goals.set(agent, isHeld)));
    },

    answerOpenQuestions: (sessionId, answer, own) => openQuestions.answer(sessionId, answer, own),

    async answerTimedOut(sessionId, replies) {
      const agent = liveAgent(ctx, sessionId) ?? (await sessionApi(ctx)?.agent(sessionId));
      const answered: string[] = [];
      for (const [callId, answers] of replies) {
        if (agent && answerLate(ctx, agent, callId, answers)) answered.push(callId);
      }
      return answered;
    },
  };
}
