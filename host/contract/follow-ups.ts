/** The summaries of the two follow-ups, by which a page knows them. */
export const FOLLOW_UPS = { notes: 'Notes on the accepted plan', continued: 'Plan feedback, continued' };
