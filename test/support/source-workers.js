// Importing this lets a host that runs from its TypeScript sources start its threads, which inherit no loader.
import { syncBuiltinESMExports } from 'node:module';
import threads from 'node:worker_threads';

const SOURCE = /\/(?:host|test\/support)\/.*-worker\.js$/;

function withLoader(script) {
  const loader = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  const source = `(await import(${loader})).register(); await import(${JSON.stringify(script.href)});`;
  return new URL(`data:text/javascript,${encodeURIComponent(source)}`);
}

threads.Worker = class extends threads.Worker {
  constructor(script, options) {
    const isSource = script instanceof URL && SOURCE.test(script.pathname);
    super(isSource ? withLoader(script) : script, options);
  }
};
syncBuiltinESMExports();
