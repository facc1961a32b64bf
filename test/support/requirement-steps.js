import { call, textOf } from './scripted-model.js';

const lastResult = ({ messages }) => JSON.parse(textOf(messages.findLast(({ role }) => role === 'tool')));

/** The two steps in which an agent records its requirements. */
export const recordRequirements = (requirements) => [
  call('mood_requirements', { action: 'read' }),
  (request) => {
    const { revision, sourceVersion } = lastResult(request);
    return call('mood_requirements', { action: 'record', expectedRevision: revision, sourceVersion, requirements });
  },
];

/** The step in which an agent reports on criteria, given as `{ [text]: [isMet, evidence] }`. */
export const reportCriteria = (claims) =>
  call('mood_requirements', {
    action: 'report',
    criteria: Object.entries(claims).map(([text, [met, evidence]]) => ({ text, met, evidence })),
  });
