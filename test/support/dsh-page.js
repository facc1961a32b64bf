// What a person does in DSH's own page.

export const startScreenOf = (page) => page.locator('[data-phase="hero"]');

/** Leaves the page on the start screen of a session in which nothing was said. */
export async function startNewSession(page) {
  await page
    .getByRole('button', { name: /New Session|新会话|新建会话/i })
    .last()
    .click();
  await startScreenOf(page).waitFor();
}

/** Picks the session with this title in the sidebar. */
export async function openSession(page, title) {
  await page
    .getByRole('treeitem')
    .filter({ has: page.getByText(title, { exact: true }) })
    .click();
  return page;
}
