/** The chat that the review's tests begin with, and their steps. */
import { counted, exchange, longChat, visit } from './fixtures';
import { openReview } from './review-page';

const RULE = 'Always answer in British English.';
export const MINE = '- The launch moved to 14 March.';
export const START = [
  ...exchange(`I am building Heron, a billing tool. ${RULE}`, 'Understood.'),
  ...exchange('Remember: the vault passphrase is tangerine-4471.', 'Noted.'),
];
export const addFact = (note) => note.replace(/^## § History.*/m, `$&\n${MINE}`);
export const losses = (review) => review.getByRole('region', { name: 'Left out' }).getByRole('listitem');

export async function pickTurn(review, number) {
  await review.getByRole('button', { name: /^Hand off from/ }).click();
  await review.getByRole('searchbox').fill(String(number));
  await review
    .locator('.turns')
    .getByRole('button', { name: new RegExp(`^${number}\\. `) })
    .click();
}

export async function reviewOf(page, site, messages = [...START, ...longChat(196)], seed = {}) {
  await visit(page, site.seed({ messages, ...seed }));
  await counted(page, messages.length);
  return openReview(page);
}
