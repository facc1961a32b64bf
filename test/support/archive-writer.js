// Saves reviews and memories without end, and prints each id once its save has been acknowledged.
import { writeSync } from 'node:fs';
import { Memories } from '../../host/memory/memories.ts';
import { Archive } from '../../host/reviews/archive.ts';

const [dataDir, name, project, count] = process.argv.slice(2);
const storage = { dataDir, report: console.error };
const [archive, memories] = [new Archive(storage), new Memories(storage)];

for (let number = 0; number < Number(count); number++) {
  const [id, now] = [`${name}-${number}`, Date.now()];
  await Promise.all([
    archive.save({ id, sessionId: name, title: '', project, createdAt: now, summary: '', text: `${id} `.repeat(2000) }),
    memories.write([{ id, text: id, project, createdAt: now, updatedAt: now }]),
  ]);
  writeSync(1, `${id}\n`);
}
