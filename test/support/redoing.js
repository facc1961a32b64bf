// What a person does to redo a turn, in DSH's page or a double of it.

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const dialogOf = (page) => page.locator('message-edit-dialog').getByRole('dialog');
export const restoreBoxOf = (page, checked) => dialogOf(page).getByRole('checkbox', { name: 'Restore files', checked });
export const retry = (page, turn) => button(page.locator(`[data-turn-tail="${turn}"]`), 'Retry').click();
export const forkAndSend = (page) => button(dialogOf(page), 'Fork and send').click();
