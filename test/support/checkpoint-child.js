// A host in a process of its own, whose agent stays in the middle of a turn until the parent ends it or kills it.
import { checkpointHost } from './checkpoint-host.js';

const { session, write } = checkpointHost(JSON.parse(process.argv[2]));
session.begin();
await session.write('.env', 'KEY=2');
await session.shell(() => write('a.txt', 'elsewhere'));
process.on('message', async () => {
  await session.turn();
  process.send({});
});
process.send({ id: session.id, entries: session.log.entries });
