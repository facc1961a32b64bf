// What the agent needs only once there is a record goes into results and reminders, and costs no other request.

export const RECORD_AGAIN =
  'Record again, whole, when the request changes; "continue" changes nothing. A record confirms and permits nothing.';

export const REPORT_CRITERIA =
  'When the work is done, "report" each acceptance criterion by its text as met or not, with evidence. That is your claim; only the user ticks one off.';

export const FOLLOW_THE_USER =
  'Follow what the user wrote, confirmed or answered here, unless a later message of theirs says otherwise. Only they can change it or bring back what they took out. Their items stay when you record without them.';

export const EARLIER_ITEMS =
  'Items marked as earlier are from before the request that your latest goal is for. Follow them where they still apply, and work towards that goal. An earlier tick says nothing of this work.';
