/** A tool's input, which the log holds as JSON text that a model may have got wrong. */
export function inputOf(logged: unknown): unknown {
  try {
    return typeof logged === 'string' ? JSON.parse(logged) : logged;
  } catch {
    return undefined;
  }
}
