/** Runs inside DSH, with and without the kit. */
export function startProbe() {
  return {
    /** Milliseconds, of all threads. */
    cpuTime() {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    },
  };
}
