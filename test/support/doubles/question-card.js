// How later DSH 0.2's question card keeps its drafts, from packages/client/ui-user-questions/src/client/:
// QuestionComposer.tsx and draft-store.ts@f7ef25e. It runs in the browser.
import { createElement as h, useState, useSyncExternalStore } from 'react';

const listeners = new Set();
const progressByRequest = {};
const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));

/** With `isOpaque` it stands for a release whose state has another shape. */
export function QuestionCard({ pending, isOpaque }) {
  const [opaque, setOpaque] = useState();
  const stored = useSyncExternalStore(subscribe, () => progressByRequest[pending.key]);
  const blank = pending.questions.map(() => ({ selected: [], custom: '', skipped: false }));
  const { index = 0, drafts = blank } = isOpaque ? JSON.parse(opaque ?? '{}') : (stored ?? {});

  function choose(label) {
    const progress = {
      index: Math.min(index + 1, drafts.length - 1),
      drafts: drafts.with(index, { selected: [label], custom: '', skipped: false }),
    };
    if (isOpaque) return setOpaque(JSON.stringify(progress));
    progressByRequest[pending.key] = progress;
    for (const listener of listeners) listener();
  }

  const option = ({ label }) =>
    h(
      'button',
      {
        key: label,
        role: 'radio',
        'aria-checked': drafts[index].selected.includes(label),
        onClick: () => choose(label),
      },
      label,
    );
  return h('div', { 'data-question-key': pending.key }, pending.questions[index].options.map(option));
}
