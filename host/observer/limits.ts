export const MAX_LINE = 240;
export const MAX_EVIDENCE = 300;
