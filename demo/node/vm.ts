/** The host's one use is to call `read` under a time limit, which a page cannot set. */
export function runInNewContext(_code: 'read()', { read }: { read: () => unknown }): unknown {
  return read();
}
