import { translations } from '../../scripts/translations';
import { expect, meter, test } from './fixtures';

/** The heading over the standing instructions, and the practice chat's first rule under it. */
const RULES = {
  de: /Dauerhafte Anweisungen.*\n- .*Kilometern/,
  es: /Instrucciones y preferencias.*\n- .*kilómetros/,
  fr: /Consignes et préférences.*\n- .*kilomètres/,
  ja: /継続する指示.*\n- .*キロメートル/,
  pt_BR: /Instruções e preferências.*\n- .*quilômetros/,
  zh_CN: /长期要求.*\n- .*公里/,
};

for (const [locale, words] of Object.entries(translations())) {
  test.describe(locale, () => {
    const tag = locale.replace('_', '-');
    const env = { ...process.env, LANGUAGE: locale };
    test.use({ ownBrowser: { args: [`--lang=${tag}`], context: { env, locale: tag } } });

    test('the practice chat is handed off in the browser’s language', async ({ extension, context }) => {
      const inUse = await (await extension.worker()).evaluate(() => chrome.i18n.getMessage('@@ui_locale'));
      test.skip(!inUse.startsWith(locale), 'This browser lacks its language packs');
      const page = await extension.open('welcome.html');
      await expect(page.getByRole('heading', { name: words['Welcome to Respool'] })).toBeVisible();
      await expect(page.locator('html')).toHaveAttribute('lang', new RegExp(`^${tag}`));
      await expect(meter(page)).toContainText(words['A note is ready for a fresh chat.']);
      await meter(page).locator('.ring').click();
      const opened = context.waitForEvent('page');
      await meter(page).getByRole('button', { name: words['Summarize and start fresh chat'] }).click();
      const composer = (await opened).getByLabel(words.Message, { exact: true });
      await expect(composer).toHaveValue(RULES[locale]);
    });
  });
}
