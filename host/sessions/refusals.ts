/** Starts the refusal of a change, by which the log shows that the call never ran. */
export const REFUSED = 'Refused:';

/** Starts the refusal of a repeated question, by which the log shows that it never reached the person. */
export const NOT_ASKED_AGAIN = 'Not asked again:';
