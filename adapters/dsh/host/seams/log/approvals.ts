export const EXIT_PLAN_TOOL = 'exit_plan_mode';

/** Reads a result of the tool that is an error, as a refused call and a dismissal are too. */
export function keepsPlanning(resultText: string): boolean {
  return resultText.includes('The user chose to keep planning');
}

/** Reads a result of the tool that is no error. In later 0.2 a dismissal is one too. */
export function leavesPlanMode(resultText: string): boolean {
  return resultText.startsWith('Plan approved');
}
