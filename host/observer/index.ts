import type { FindInChanges } from '../contract/change-review/index.js';
import { KitError, messageOf } from '../contract/errors.js';
import type { NoteLanguage, ObserverOverview } from '../contract/observer/index.js';
import { routes } from '../contract/observer/routes.js';
import { wordsOf } from '../contract/wording/index.js';
import type { Feature, FeatureOptions } from '../feature.js';
import { serve, type Handlers } from '../http/route.js';
import { Caller } from './caller.js';
import type { TurnHistory } from './changed-files.js';
import { placesOf } from './evidence/index.js';
import { Observer } from './observer.js';
import { Records } from './records.js';
import { listed, NO_TOPICS, prepareKeys, withoutTopic, type Scope, type StoredTopics } from './topics.js';

export interface ObserverFeature extends Feature {
  /** Changes what the observer stores, and tells open pages. */
  change(work: (records: Records) => Promise<void>): Promise<void>;
}

export function createObserver(
  options: FeatureOptions,
  history: TurnHistory,
  findInChanges: FindInChanges,
): ObserverFeature {
  const { storage, ports, sessions, changes, requireOn } = options;
  const port = ports.observer;
  const records = new Records(storage);
  const caller = new Caller(port, records);
  const observer = new Observer(options, records, caller, history);

  const disposers = [
    changes.onAsk(() => observer.onDisplay()),
    port?.onRequest((request) => observer.onRequest(request)),
    port?.onClosed((sessionId) => observer.release(sessionId)),
  ];
  sessions.onNotice((notice) => observer.onNotice(notice));
  sessions.onBranch((notice) => observer.onBranch(notice));

  /** Pages name their language in the requests that they make anyway, so it is known again after a restart. */
  function hear(language: NoteLanguage | undefined): Observer {
    if (language) observer.interfaceLanguage = language;
    return observer;
  }

  async function changeTopics(change: (topics: StoredTopics) => StoredTopics): Promise<Record<string, never>> {
    await records.changeTopics(change);
    changes.announce('observer');
    return {};
  }

  /** Topics that cannot be read must not hide the settings. */
  async function listedTopics(): Promise<
    Pick<ObserverOverview, 'topics' | 'topicsByProject' | 'topicsError' | 'topicsErrorWords'>
  > {
    try {
      const { topics } = records;
      await prepareKeys(topics);
      return listed(topics);
    } catch (error) {
      return { ...listed(NO_TOPICS), topicsError: messageOf(error), topicsErrorWords: wordsOf(error) };
    }
  }

  const handlers: Handlers<typeof routes> = {
    observer: ({ sessionId, language }) => hear(language).stateOf(sessionId),
    'observer/notes': ({ sessionId }) => ({ notes: records.session(sessionId).watch.notes.toReversed() }),
    async 'observer/evidence'({ sessionId, noteId }) {
      const note = records.session(sessionId).watch.notes.find(({ id }) => id === noteId);
      if (!note) return { places: [] };
      const passages = (await port?.passages?.(sessionId)) ?? [];
      return { places: await placesOf(sessionId, note, { passages, findInChanges }) };
    },
    'observer/overview': async () => ({
      ...(await caller.account()),
      settings: records.terms.settings,
      ...(await listedTopics()),
    }),
    'observer/models': async () => ({ models: (await port?.models()) ?? [] }),
    async 'observer/act'({ sessionId, language, noteId, action }) {
      requireOn();
      return { accepted: await hear(language).act(sessionId, noteId, action) };
    },
    async 'observer/check'({ sessionId, language }) {
      requireOn();
      await hear(language).checkNow(sessionId);
      return {};
    },
    async 'observer/settings'(changed) {
      const { model } = changed;
      if (model && !(await port?.hasModel(model)))
        throw new KitError('OBSERVER_UNKNOWN_MODEL', `The model ${model.provider}/${model.model} is not configured.`, {
          params: { reason: 'unknown-model', model: `${model.provider}/${model.model}` },
        });
      await records.chooseSettings(changed);
      // What is under way was asked for on other terms.
      await observer.cancel();
      changes.announce('observer');
      return {};
    },
    async 'observer/resume'({ kind }) {
      if (kind === 'settings-damaged') await records.changeSettings((record) => ({ ...record, lost: undefined }));
      else await records.changeToday((today) => ({ ...today, isCountLost: undefined }));
      changes.announce('observer');
      return {};
    },
    'observer/topics/remove'(wish) {
      const isMeant = ({ project }: Scope): boolean => wish.project === undefined || project === wish.project;
      return changeTopics((topics) => withoutTopic(topics, wish.list, wish.topic, isMeant));
    },
    'observer/topics/clear': ({ list }) => changeTopics((topics) => ({ ...topics, [list]: [] })),
  };

  return {
    routes: serve(routes, handlers),
    change: (work) => work(records).then(() => changes.announce('observer')),
    async close() {
      for (const dispose of disposers) dispose?.();
      await observer.close();
      await records.idle();
    },
  };
}
