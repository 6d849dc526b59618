import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { parseNote } from '../../lib/note/parse-note';
import {
  arrived,
  counted,
  draft,
  editMessage,
  exchange,
  expect,
  handOff,
  longChat,
  meter,
  openPopover,
  send,
  setDraft,
  test,
  visit,
  whenAnswered,
} from './fixtures';
import { SITES } from './layouts';
import {
  button,
  editNote,
  marker,
  noteIn,
  opened,
  openReview,
  pinLine,
  startFromReview,
  withoutLine,
} from './review-page';

const RULE = 'Always answer in British English.';
const SECRET = 'The vault passphrase is tangerine-4471.';
const PIN = 'Invoice numbers look like `HB-0042`, never 42';
const START = [
  ...exchange(`I am building Heron, a billing tool. ${RULE}`, 'Understood.'),
  ...exchange(`Remember: ${SECRET}`, 'Noted.'),
  ...exchange('We decided to host Heron in Frankfurt, because our customers are there.', 'Good choice.'),
];

/** Sends the note, and lets the fresh chat grow by these messages. */
async function goOn(fresh, site, messages) {
  await send(fresh);
  await counted(fresh, 2);
  await expect(fresh.locator('respool-marker')).toHaveCount(1);
  const chat = [...site.chats.values()].at(-1);
  for (const message of messages) chat.add(message);
  await visit(fresh, chat);
  await counted(fresh, 2 + messages.length);
  return chat;
}

for (const temporary of [false, true]) {
  test(`ten handoffs stay flat and within budget, and lose no pin or rule (temporary: ${temporary})`, async ({
    page,
    chatgpt,
    extension,
  }) => {
    await visit(page, chatgpt.seed({ messages: [...START, ...longChat(94)], temporary }));
    await counted(page, 100);
    const [pins, rules] = [[], [RULE]];
    let current = page;
    for (let round = 1; round <= 10; round++) {
      pins.push(`${PIN} (round ${round})`);
      await pinLine(current, pins.at(-1));
      if (round % 3 === 0) await extension.killWorker();
      const fresh = await handOff(current);
      const note = await arrived(fresh);
      expect(countTokens(note)).toBeLessThanOrEqual(8000);
      expect(note.match(/Respool §/g)).toHaveLength(1);
      expect(note).not.toContain('§§');
      expect(parseNote(note).pins).toEqual(pins);
      for (const rule of rules) expect(note).toContain(rule);
      await expect(marker(fresh)).toBeVisible();
      await current.close();
      if (round === 4) rules.push('Never mention competitors by name.');
      await goOn(fresh, chatgpt, [
        ...exchange(round === 4 ? rules.at(-1) : 'Go on.', 'Right.'),
        ...longChat(60, { seed: round + 1 }),
      ]);
      current = fresh;
    }
    const links = (await extension.rows('handoffs')).filter(({ to }) => to);
    expect(links).toHaveLength(temporary ? 0 : 10);
  });
}

const EDITS = (note) => withoutLine(note, 'tangerine').replaceAll('Frankfurt', 'Helsinki');

function expectEdits(note) {
  expect(note).not.toContain('tangerine');
  expect(note).not.toContain('Frankfurt');
  expect(note).toContain('Helsinki');
  expect(note).toContain(RULE);
}

for (const [id, where] of [...SITES.map((id) => [id, 'composer']), ['claude', 'review'], ['claude', 'sent message']]) {
  test(`${id}: edits and deletions in the ${where} hold for the next two notes`, async ({
    page,
    replicas,
    extension,
  }) => {
    const site = await replicas.site(id);
    await visit(page, site.seed([...START, ...longChat(24)]));
    await counted(page, 30);
    const review = where === 'review' && (await openReview(page));
    if (review) await editNote(review, EDITS);
    const second = review ? await startFromReview(review) : await handOff(page);
    const note = await arrived(second);
    await expect(marker(second)).toBeVisible();
    if (!review) expect(note).toMatch(/tangerine.*Frankfurt|Frankfurt.*tangerine/s);
    if (where === 'composer') await setDraft(second, EDITS(note));
    if (where === 'sent message') {
      const chat = await goOn(second, site, []);
      await editMessage(second, chat.branch()[0].id, EDITS(note));
      await whenAnswered(second);
      await send(second, 'Go on.');
      await counted(second, 4);
    } else await goOn(second, site, longChat(10, { seed: 2 }));

    const third = await handOff(second);
    expectEdits(await arrived(third));
    await goOn(third, site, longChat(10, { seed: 3 }));
    expectEdits(await arrived(await handOff(third)));
    expect((await extension.rows('handoffs')).filter(({ to }) => to)).toHaveLength(2);
  });
}

test('the next note draws on the originals, and on the earlier note once they are gone', async ({
  page,
  claude,
  extension,
}) => {
  const detail = exchange('How do I reach the lab printer?', 'It listens on print-lab.example.org, port 9177.');
  await visit(page, claude.seed([...START, ...detail, ...longChat(600)]));
  await counted(page, 608);
  await pinLine(page, PIN);
  const second = await handOff(page);
  await arrived(second);
  await goOn(second, claude, longChat(10, { seed: 2 }));

  const review = await openReview(second);
  expect(parseNote(await noteIn(review)).messages).toBe(618);
  await review.getByLabel('What comes next').fill('Set up the lab printer');
  await review.keyboard.press('Enter');
  expect(await noteIn(review)).toContain('9177');

  await review.evaluate(() =>
    chrome.runtime.sendMessage({ service: 'library', method: 'delete', input: { all: true } }),
  );
  expect(await extension.rows('notes')).toEqual([]);
  await review.close();
  await second.bringToFront();
  const note = await arrived(await handOff(second));
  expect(parseNote(note)).toMatchObject({ pins: [PIN] });
  expect(note).toContain(RULE);
  expect(note.match(/Respool §/g)).toHaveLength(1);
});

test('a chat that begins with something else is not linked', async ({ page, claude, extension }) => {
  await visit(page, claude.seed(START));
  await counted(page, 6);
  await pinLine(page, PIN);
  const fresh = await handOff(page);
  await expect(marker(fresh)).toBeVisible();
  await send(fresh, 'Heron');
  await counted(fresh, 2);
  await expect(marker(fresh)).toHaveCount(0);
  expect(await arrived(await handOff(fresh))).not.toMatch(/British|HB-0042/);
  expect((await extension.rows('handoffs')).filter(({ to }) => to)).toEqual([]);
});

test('a note is prepared at the trigger, and is written again when something has changed', async ({
  page,
  claude,
  extension,
}) => {
  const worker = await extension.worker();
  await worker.evaluate(() => chrome.storage.local.set({ settings: { global: { triggerTokens: 20_000 } } }));
  await visit(page, claude.seed(longChat(300)));
  await expect(meter(page)).toContainText('A note is ready');
  // A mark on the prepared note shows whether the press used it.
  const mark = async () => {
    const [key, value] =
      Object.entries(await chrome.storage.session.get(null)).find(([key]) => key.startsWith('prepared:')) ?? [];
    if (key)
      await chrome.storage.session.set({
        [key]: { ...value, note: { ...value.note, text: `${value.note.text} (prepared)` } },
      });
    return Boolean(key);
  };
  await expect.poll(() => worker.evaluate(mark)).toBe(true);
  await extension.killWorker();
  expect(await arrived(await opened(button(meter(page), 'Start fresh chat')))).toContain('(prepared)');
  await page.bringToFront();
  await page.keyboard.press('Escape');
  await pinLine(page, PIN);
  const note = await arrived(await handOff(page));
  expect(note).toContain(PIN);
  expect(note).not.toContain('(prepared)');
});

const SUMMARY =
  'Goal: build Heron, a billing tool hosted in Frankfurt. Its owner is Marguerite Okafor, with 7319 customers.';

async function ask(page) {
  await button(await openPopover(page), 'Ask this chat').click();
  await expect(meter(page)).toContainText('Send this request');
  return draft(page);
}

test('an unsent "Ask this chat" request stays behind, and the draft goes along as typed', async ({
  page,
  replicas,
}) => {
  const typed = String.raw`Does \d+\.\d+ match?`;
  await visit(page, (await replicas.site('claude')).seed(longChat(40)));
  await counted(page, 40);
  await setDraft(page, typed);
  await ask(page);
  const note = await arrived(await handOff(page));
  expect(note).not.toContain('handoff summary');
  expect(note.split('\n').at(-1)).toBe(typed);
});

for (const id of SITES) {
  test(`${id}: "Ask this chat" takes the answer as the summary, and neither is a recent turn`, async ({
    page,
    replicas,
  }) => {
    const site = await replicas.site(id);
    await visit(page, site.seed([...START, ...longChat(40), ...exchange('What is left?', 'Only the refunds.')]));
    await counted(page, 48);
    await pinLine(page, PIN);
    await setDraft(page, 'My unsent thought');
    expect(await ask(page)).toMatch(/^My unsent thought\n\n.*handoff summary/);
    expect(site.sent).toEqual([]);
    site.nextReply(SUMMARY);
    await send(page);
    await expect(meter(page)).toContainText('The summary is ready');

    const review = await opened(button(meter(page), 'Review first'));
    const note = await noteIn(review);
    const { sections, pins } = parseNote(note);
    expect(sections.summary.map(({ text }) => text)).toEqual([SUMMARY]);
    expect(sections.recent.map(({ text }) => text).slice(-3)).toEqual([
      'What is left?',
      'Only the refunds.',
      'My unsent thought',
    ]);
    expect(note).not.toContain('handoff summary');
    expect(pins).toEqual([PIN]);
    const flagged = review.getByRole('region', { name: 'Not found in the chat' }).getByRole('button');
    await expect(flagged).toHaveText([/Marguerite Okafor|7319/, /Marguerite Okafor|7319/]);
    await flagged.filter({ hasText: '7319' }).click();
    await review.keyboard.type('many');
    await expect(flagged).toHaveText(['Marguerite Okafor']);

    await page.bringToFront();
    expect(await arrived(await opened(button(meter(page), 'Start fresh chat')))).toBe(note);
  });
}

test('a refusal is not taken as the summary', async ({ page, claude }) => {
  await visit(page, claude.seed([...START, ...longChat(20)]));
  await counted(page, 26);
  await ask(page);
  claude.nextReply('I’m sorry, I cannot help with that.');
  await send(page);
  await expect(meter(page)).toContainText('The model gave no whole summary');
  const note = await arrived(await handOff(page));
  expect(note).not.toMatch(/sorry|handoff summary/);
  expect(note).toContain(RULE);
});
