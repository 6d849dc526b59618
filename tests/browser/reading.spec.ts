import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { estimateTokens } from '../../lib/meter/tokens';
import {
  arrived,
  counted,
  editMessage,
  exchange,
  expect,
  handOff,
  longChat,
  lull,
  meter,
  openPopover,
  pressOnMessage,
  prose,
  reading,
  ring,
  send,
  startSending,
  switchTo,
  test,
  visit,
  whenAnswered,
} from './fixtures';
import { LAYOUTS, SITES } from './layouts';

const sizeOf = (messages) => messages.reduce((sum, { content }) => sum + countTokens(content), 0);

for (const { id, layout, name } of LAYOUTS) {
  test.describe(name, () => {
    test('counts all of a chat that the page shows little of, then reads only what is new', async ({
      page,
      replicas,
    }) => {
      const site = await replicas.site(id, { layout });
      const length = layout === 'earlier' ? 120 : 1200;
      const [chat, other] = [site.seed(longChat(length)), site.seed(longChat(2))];
      await visit(page, chat);
      const { tokens } = await counted(page, length);
      // No family's tokenizer is further from o200k than this.
      expect(tokens / sizeOf(chat.branch())).toBeGreaterThan(0.95);
      expect(tokens / sizeOf(chat.branch())).toBeLessThan(id === 'claude' ? 1.4 : 1.25);
      expect(site.historyRequests.length).toBeLessThanOrEqual(Math.ceil(length / 2 / 20));

      const costOf = async (action) => {
        const before = site.historyRequests.length;
        await action();
        await lull(page);
        return site.historyRequests.length - before;
      };
      const reply = async () => {
        await send(page, 'And then?');
        await counted(page, length + 2);
      };
      expect(await costOf(reply), 'a reply').toBeLessThanOrEqual(1);
      const scroll = () => page.locator('.r-scroller').evaluate((scroller) => scroller.scrollTo(0, 0));
      expect(await costOf(scroll), 'scrolling, and an idle tab').toBe(0);
      await switchTo(page, other);
      await counted(page, 2);
      const reopen = async () => {
        await switchTo(page, chat);
        await counted(page, length + 2);
      };
      expect(await costOf(reopen), 'reopening').toBeLessThanOrEqual(1);
    });

    test('follows a regeneration, an edit and the version arrows', async ({ page, replicas }) => {
      const site = await replicas.site(id, { layout });
      const chat = site.seed([
        ...exchange('First question', 'First answer'),
        ...exchange('Second question', prose(100)),
      ]);
      const tokens = async () => (await reading(page)).tokens;
      await visit(page, chat);
      const original = await counted(page, 4);

      site.nextReply(prose(900), { chunk: 2000 });
      await pressOnMessage(page, 'retry');
      await expect.poll(tokens).toBeGreaterThan(original.tokens + 700);
      await pressOnMessage(page, 'previous');
      await expect.poll(() => reading(page)).toEqual(original);

      await editMessage(page, chat.branch()[0].id, 'Another first question');
      expect((await counted(page, 2)).tokens).toBeLessThan(40);
    });

    test('grows during a reply whose first words stay the same', async ({ page, replicas }) => {
      const site = await replicas.site(id, { layout });
      await visit(page, site.seed(longChat(30)));
      const before = await counted(page, 30);
      const reply = site.nextReply(prose(1000), { pauseAt: 920, chunk: 600 });
      await startSending(page, 'Go on');
      await expect.poll(async () => (await reading(page)).tokens - before.tokens).toBeGreaterThan(180);
      expect((await reading(page)).tokens - before.tokens).toBeLessThan(400);
      expect(site.historyRequests).toHaveLength(1);
      reply.release();
      await expect.poll(async () => (await counted(page, 32)).tokens - before.tokens).toBeGreaterThan(950);
      expect((await reading(page)).tokens - before.tokens).toBeLessThan(1500);
    });

    test('takes a new chat from nothing to its real id, as one chat', async ({ page, replicas, extension }) => {
      const site = await replicas.site(id, { layout });
      await visit(page, site.url());
      expect((await counted(page, 0)).tokens).toBe(0);
      const reply = site.nextReply(prose(200), { pauseAt: 600, chunk: 600 });
      await startSending(page, 'Hello');
      await counted(page, 2);
      reply.release();
      await whenAnswered(page);
      const [chat] = site.chats.values();
      await expect.poll(() => extension.rows('chats')).toMatchObject([{ chatId: chat.id }]);
      await counted(page, 2);
      for (const { url, body } of site.historyRequests) expect(url.href + body).toContain(chat.id);
    });

    test('reads the same in German and in Japanese, from the history and from the page', async ({
      page,
      replicas,
      extension,
    }) => {
      const site = await replicas.site(id, { layout });
      const messages = exchange(
        'What is the energy?',
        'It is **exactly** $E = mc^2$ here.\n\n```ts\nconst e = m * c ** 2;\n```',
      );
      messages[1].thinking = 'The user wants physics.';
      const fromPage = [];
      site.failHistory('server-error');
      for (const locale of ['en', 'de', 'ja'] as const) {
        await visit(page, site.set({ locale }).seed(messages));
        fromPage.push((await counted(page, 2, 'partial')).tokens);
      }
      // Labels for screen readers, KaTeX's copies and nested wrappers would each add words.
      const note = await arrived(await handOff(page));
      expect(note).toContain(`\n${messages[1].content}\n`);
      expect(note).not.toMatch(/発言|コピー|再試行|physics/);

      site.heal();
      await extension.killWorker();
      await visit(page, site.seed(messages));
      const { tokens } = await counted(page, 2);
      expect(fromPage).toEqual([tokens, tokens, tokens]);
    });

    test('notices when the answers no longer match, and never shows half a chat as whole', async ({
      page,
      replicas,
    }) => {
      const site = await replicas.site(id, { layout, redesigned: ['answers'] });
      site.failHistory('server-error');
      await visit(page, site.seed(longChat(6)));
      await expect(meter(page)).toHaveAttribute('data-coverage', 'partial');
      await expect(await openPopover(page)).toContainText('only one side of the chat');
    });
  });
}

for (const id of SITES) {
  test(`${id}: only the selected branch counts, though another is newer`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    const messages = longChat(6);
    const [plain, branched] = [site.seed(messages), site.seed(messages)];
    const selected = branched.branch();
    branched.add({ role: 'assistant', content: prose(5000) }, selected[4].id);
    branched.add({ role: 'user', content: prose(5000) }, selected[1].id);
    branched.leaf = selected[5].id;
    await visit(page, plain);
    const expected = await counted(page, 6);
    await visit(page, branched);
    expect(await counted(page, 6)).toEqual(expected);
  });

  test(`${id}: a file of unknown size is named as not counted, and an image has a cost`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    const [question, answer] = exchange('', 'I see.');
    const files = [{ name: 'plans.pdf' }, { name: 'budget.pdf' }];
    await visit(
      page,
      site.seed([{ ...question, files, images: [{ name: 'map.png', width: 900, height: 600 }] }, answer]),
    );
    expect((await counted(page, 2)).tokens).toBeGreaterThan(200);
    await ring(page).hover();
    await expect(meter(page).getByRole('tooltip')).toContainText('plus 2 files not counted');
  });

  test(`${id}: special tokens, lone surrogates and a 1 MB line are ordinary text`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    const odd = exchange('What does <|endoftext|> mean? \ud83d', 'ab12 '.repeat(200_000));
    await visit(page, site.seed([...odd, ...longChat(60)]));
    expect((await counted(page, 62)).tokens).toBeGreaterThan(300_000);
  });
}

for (const id of ['chatgpt', 'claude']) {
  test(`${id}: attached text and tool results count, and thinking does not`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    const [question, answer] = exchange('Look at this.', 'I have.');
    const size = async (asked, answered) => {
      await visit(
        page,
        site.seed([
          { ...question, ...asked },
          { ...answer, ...answered },
        ]),
      );
      return (await counted(page, 2)).tokens;
    };
    const bare = await size({}, {});
    expect(await size({ files: [{ name: 'notes.txt', text: prose(1000) }] }, {})).toBeGreaterThan(bare + 950);
    expect(await size({}, { tools: [{ name: 'python', input: 'run()', output: prose(1000) }] })).toBeGreaterThan(
      bare + 950,
    );
    expect(await size({}, { thinking: prose(1000) })).toBeLessThan(bare + 20);
  });
}

test('chatgpt: a voice turn counts, an unknown kind is flagged, and missing fields do no harm', async ({
  page,
  chatgpt,
}) => {
  const messages = [...exchange('', 'Heard.'), ...exchange('And this?', 'Done.')];
  messages[0].native = (message) => {
    const parts = [{ content_type: 'audio_transcription', text: prose(500), direction: 'in' }];
    message.content = { content_type: 'multimodal_text', parts: [...parts, { content_type: 'hologram' }] };
  };
  messages[3].native = (message) => {
    for (const field of ['metadata', 'create_time', 'status', 'recipient', 'weight']) delete message[field];
  };
  await visit(page, chatgpt.seed(messages));
  expect((await counted(page, 4)).tokens).toBeGreaterThan(500);
  await expect(await openPopover(page)).toContainText('1 item of an unknown kind');
});

test('chatgpt: the whole tree is read when the paged endpoint answers 404', async ({ page, chatgpt }) => {
  await visit(page, chatgpt.set({ unpaged: true }).seed(longChat(200)));
  await counted(page, 200);
  expect(chatgpt.historyRequests.map(({ status }) => status)).toEqual([404, 200]);
});

test('chatgpt: the window is the one that the site reports for the model', async ({ page, chatgpt }) => {
  await visit(page, chatgpt.seed({ messages: longChat(2), model: 'gpt-6-thinking' }));
  expect((await counted(page, 2)).window).toBe(262_144);
  await expect(await openPopover(page)).toContainText('as ChatGPT reports it');
});

test('chatgpt: a signed-out chat is read from the page', async ({ page, chatgpt, extension }) => {
  await visit(page, chatgpt.set({ layout: 'lite' }).url());
  await counted(page, 0);
  await send(page, 'My cat is called Biscuit.');
  await counted(page, 2);
  expect(await arrived(await handOff(page))).toContain('My cat is called Biscuit.');
  expect(chatgpt.historyRequests).toEqual([]);
  expect(await extension.rows('chats')).toEqual([]);
});

for (const layout of ['merged', 'legacy']) {
  test(`claude (${layout}): after the site's own compaction the count restarts, but the note does not`, async ({
    page,
    claude,
  }) => {
    const messages = [...exchange('The project is called Heron.', prose(30_000)), ...exchange('Go on.', prose(200))];
    messages[1].compaction = prose(300);
    await visit(page, claude.set({ layout }).seed(messages));
    const { tokens } = await counted(page, 4);
    const size = (text) => estimateTokens(text, 'claude-old');
    // The merged app does not show its summary.
    const summary = layout === 'merged' ? 6000 : size(messages[1].compaction);
    expect(tokens).toBe(summary + size(messages[2].content) + size(messages[3].content));
    expect(await arrived(await handOff(page))).toContain('Heron');
  });
}

test('chatgpt: a new chat that moves to a project takes the project’s instructions into account', async ({
  page,
  chatgpt,
}) => {
  const project = `g-p-${'a'.repeat(32)}`;
  await visit(page, chatgpt.url());
  await counted(page, 0);
  await switchTo(page, { project });
  await expect
    .poll(() => chatgpt.requests.map(({ url }) => url.pathname), { timeout: 10_000 })
    .toContain(`/backend-api/gizmos/${project}`);
});
