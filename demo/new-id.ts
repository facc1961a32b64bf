/** `crypto.randomUUID` is missing on plain http. */
export const newId = (): string => Math.random().toString(36).slice(2, 12);
