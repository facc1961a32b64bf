import type { BranchPort } from '../../host/branches/port.js';
import type { MessagePort } from '../../host/sessions/ports.js';
import { misbehaved } from './application.js';
import type { ImageHandle } from './chat-log.js';
import { isSaid, type Mark } from './journal.js';
import { imagesOf, userMessage } from './messages.js';
import { modelOptions, offers } from './models.js';
import { PROVIDER, type Runtime } from './runtime.js';

export function messagePort({ application, pool, outbox }: Runtime, namesModel = false): MessagePort {
  return {
    // A message that was withdrawn never reached the application, so sending it again is right.
    hasReceived: (sessionId, requestId) =>
      pool.open(sessionId, ({ session: { marks } }) => {
        const queued = marks.findLast((mark) => mark.type === 'queued' && mark.requestId === requestId);
        if (queued?.type !== 'queued') return false;
        return !marks.some((mark) => mark.type === 'withdrawn' && mark.messageId === queued.messageId);
      }),

    send(sessionId, prompt) {
      const chosen = namesModel ? pool.loaded(sessionId)?.model : undefined;
      const model = application.models.find((offered) => offered === chosen);
      return outbox.post(sessionId, { id: crypto.randomUUID(), message: userMessage(prompt), model }, prompt.requestId);
    },
  };
}

/** The marks before the first one past `seq` that fits. */
function marksUntil(marks: Mark[], seq: number, isCut: (mark: Mark) => boolean): Mark[] {
  const cut = marks.findIndex((mark) => mark.seq > seq && isCut(mark));
  return marks.slice(0, cut < 0 ? undefined : cut);
}

export function branchPort(runtime: Runtime): BranchPort {
  const { application, pool } = runtime;

  async function fork(sourceId: string, keep: (marks: Mark[]) => Mark[]): Promise<string> {
    const { journal, kept } = await pool.open(sourceId, ({ session, messages }) => {
      const marks = keep(session.marks);
      return { journal: { ...session.journal, marks, told: [] }, kept: messages.slice(0, marks.filter(isSaid).length) };
    });
    const childId = await application.fork(sourceId, kept);
    // Otherwise the branch would run on with the very messages that it is to replace.
    const held = (await application.read(childId))?.messages.length;
    if (held !== kept.length) {
      const found = held === undefined ? 'which read does not have' : `which holds ${held} messages`;
      throw misbehaved('fork', `was given ${kept.length} messages, and returned the session ${childId}, ${found}.`);
    }
    await pool.adopt(childId, journal);
    await pool.open(childId, ({ session }) => pool.save(session));
    return childId;
  }

  return {
    ...messagePort(runtime, true),

    fork: (sourceId, endSeq = -1) =>
      fork(sourceId, (marks) => marksUntil(marks, endSeq, ({ type }) => type === 'turn')),

    forkAtApproval: (sourceId, seq) =>
      fork(sourceId, (marks) =>
        marksUntil(marks, seq, (mark) => mark.type === 'end' || (mark.type === 'said' && mark.role === 'assistant')),
      ),

    prepare: (childId, sourceId) =>
      pool.open(childId, ({ session }) =>
        session.folder === (application.folderOf(sourceId) ?? '') ? undefined : 'directory',
      ),

    // Titles are the application's to give.
    rename: () => Promise.resolve(),

    models: () => Promise.resolve(modelOptions(application)),
    checkModel: (choice) =>
      offers(application, choice) ? Promise.resolve() : Promise.reject(new Error('the application does not offer it')),
    acceptsImages: () => Promise.resolve(true),

    async currentModel(sessionId) {
      const choice = { provider: PROVIDER, model: (await pool.find(sessionId))?.session.model ?? '' };
      return offers(application, choice) ? choice : undefined;
    },

    selectModel: (sessionId, { model }) =>
      pool.open(sessionId, ({ session }) => {
        session.model = model;
      }),

    async readImage({ handle }) {
      const { sessionId, messageId, index } = handle as ImageHandle;
      const { session } = (await pool.find(sessionId)) ?? {};
      const message = session?.messages[session.said.findIndex(({ id }) => id === messageId)];
      const image = message && imagesOf(message)[index];
      if (!image) throw new Error('the message no longer holds it');
      return image;
    },
  };
}
