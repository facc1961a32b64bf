// memfs extends these as it loads. None is ever made.
export { EventEmitter as Readable, EventEmitter as Writable } from 'node:events';
