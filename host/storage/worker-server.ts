import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { failureOf } from './worker-failure.js';

/** Answers the calls of the `WorkerThread` that started this script. Arguments and results are copied. */
export function serve(methods: object): void {
  const port = parentPort;
  if (!port) throw new Error('This script runs only in a worker thread.');
  createBirpc(methods, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: failureOf(message.e) } : message),
    // The caller is sent the error of a result that cannot be copied.
    onGeneralError: () => true,
    bind: 'functions',
  });
}
