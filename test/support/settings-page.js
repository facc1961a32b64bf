export const FEATURE_NAMES = {
  planReview: 'Plan review',
  branches: 'Edit and retry',
  clarify: 'Clarification',
  requirements: 'Requirements record',
  reviews: 'Session reviews',
  memory: 'Memory',
  observer: 'You should know',
};

/** What the kit's open settings say: why each feature is off, what is missing, and what went wrong. */
export async function shownSettings(page) {
  const root = page.locator('review-kit-settings');
  await root.getByRole('switch').first().waitFor();
  const off = {};
  for (const [feature, name] of Object.entries(FEATURE_NAMES)) {
    const row = root.locator('.row').filter({ has: page.getByRole('switch', { name, exact: true }) });
    await row.waitFor();
    const [reason] = await row.locator('.notice').allTextContents();
    if (reason) off[feature] = reason;
  }
  return {
    off,
    missing: await root.locator('li:has(.missing) code').allTextContents(),
    problems: await root.locator('.problems .notice').allTextContents(),
  };
}
