import { draft, expect, longChat, pressOnMessage, send, switchTo, test, visit } from './fixtures';
import { LAYOUTS } from './layouts';

for (const { id, layout, name } of LAYOUTS) {
  test(`the ${name} replica opens a chat, sends, regenerates and moves on without errors`, async ({
    page,
    replicas,
  }) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    const site = await replicas.site(id, { layout });
    const chat = site.seed(longChat(60));
    await visit(page, chat);

    await page.getByRole('textbox').click();
    await page.keyboard.type('Is it done?');
    expect(await draft(page)).toBe('Is it done?');
    site.nextReply('It is **done**.');
    await send(page);
    await expect(page.locator('strong', { hasText: /^done$/ })).toBeVisible();
    await pressOnMessage(page, 'retry');
    expect(chat.branch().slice(-2)).toMatchObject([{ content: 'Is it done?' }, { content: 'Understood.' }]);

    await switchTo(page, {});
    await send(page, 'Something new');
    await expect(page).toHaveURL([...site.chats.values()][1].url);
    expect(errors).toEqual([]);
  });
}
