import { seamOf, type Seam } from '../../../../../host/contract/status.js';
import { problemOf } from '../../../../../host/contract/wording/problems.js';
import type { Context } from '../../../cordis.js';
import type { Report } from '../services.js';
import { heldEvents, holdsItsLog, liveSessions, type Session, type SessionEvent } from '../sessions.js';
import { holdSteps } from '../steps.js';
import { sessionQuery, storedSession } from '../stored-sessions.js';
import { LogReader } from './reader.js';

/*
 * DSH means to stop keeping whole logs in memory. In place of `snapshotEvents()` it has one asynchronous read of what
 * has happened, and then each event as it is announced. That is how a session is read that does not hold its log.
 */

const fetching = new WeakMap<Session, Promise<void>>();
/** Sessions whose events DSH has no way to give, as opposed to those for which a read has failed. */
const withheld = new WeakSet<Session>();

function noWayToRead(session: Session): Error {
  withheld.add(session);
  return new Error(`this DSH gives no way to read the events of the session ${session.header.id}`);
}

/** The whole log of a loaded session. */
export async function eventsOf(ctx: Context, session: Session): Promise<readonly SessionEvent[]> {
  const events = heldEvents(session) ?? (await storedSession(ctx, session.header.id))?.events;
  if (!events) throw noWayToRead(session);
  return events;
}

async function catchUp(ctx: Context, session: Session): Promise<void> {
  // Events can be appended while a read is under way.
  while (!LogReader.ifRead(session)) {
    const hadNew = LogReader.supply(session, await eventsOf(ctx, session));
    if (!hadNew && !LogReader.ifRead(session)) throw noWayToRead(session);
  }
  withheld.delete(session);
}

/** Undefined if `LogReader.of` can be called at once. Otherwise it can once this resolves. */
export function readLog(ctx: Context, session: Session): Promise<void> | undefined {
  if (holdsItsLog(session) || LogReader.ifRead(session)) return undefined;
  const reading = fetching.get(session) ?? catchUp(ctx, session).finally(() => fetching.delete(session));
  fetching.set(session, reading);
  return reading;
}

export function eventsSeam(ctx: Context): Seam {
  const apart = liveSessions(ctx).filter((session) => !holdsItsLog(session));
  const found = apart.every((session) => sessionQuery(ctx) !== undefined && !withheld.has(session));
  if (!found)
    return seamOf('session events', false, {
      en: 'no loaded conversation can be read',
      zh: '无法读取任何已加载的对话',
    });
  const variant =
    apart.length > 0
      ? { en: 'read through sessionQuery', zh: '通过 sessionQuery 读取' }
      : { en: 'held by each session', zh: '由各会话自己保存' };
  return seamOf('session events', true, variant);
}

/** Keeps the log of each loaded session read. `onSeamChange` is called when {@link eventsSeam} is found or lost. */
export function followLogs(ctx: Context, report: Report, onSeamChange: () => void): void {
  let wasFound = true;
  function reviewSeam(): void {
    const { found } = eventsSeam(ctx);
    if (found === wasFound) return;
    wasFound = found;
    onSeamChange();
  }

  /** Never rejects. A read that failed is tried again before each step. */
  function follow(session: Session): Promise<void> | undefined {
    const onFailure = (error: unknown): void => {
      if (!withheld.has(session))
        report(
          problemOf(
            { en: `The session ${session.header.id} could not be read`, zh: `无法读取会话 ${session.header.id}` },
            error,
          ),
        );
    };
    return readLog(ctx, session)?.catch(onFailure).then(reviewSeam).catch(onFailure);
  }

  const take = (session: Session, event: SessionEvent): void => {
    if (!holdsItsLog(session)) LogReader.ifRead(session, event);
  };
  // First in line, since another listener may ask what the log says.
  ctx.on('session/event', take, { prepend: true });
  ctx.on('session/created', (session: Session) => void follow(session));
  ctx.inject(['sessions', 'sessionQuery'], () => liveSessions(ctx).forEach((session) => void follow(session)));
  holdSteps(ctx, follow);
}
