import type { JSX } from 'preact';
import type { Meter } from '../../lib/chat/protocol';
import { t } from '../../lib/i18n';
import { formatTokens } from '../../lib/meter/format';
import { type ChatPage, chatClient } from '../../lib/page/chat-page';
import type { SettingsInput } from '../../lib/store/settings-input';
import { SelectField } from '../fields';
import { LayerFields } from '../layer-fields';

export function ChatSettings({ page, meter }: { page: ChatPage; meter: Meter }): JSX.Element {
  const { settings, sources, planChoice } = meter;
  const save = async (input: SettingsInput): Promise<void> => {
    await chatClient.configure({ view: await page.view(), input });
    await page.ask('refresh');
  };
  const plans = planChoice?.plans.map(({ id, name, window }) => [id, `${name} · ${formatTokens(window)}`]);
  return (
    <details>
      <summary>{t('This chat’s settings')}</summary>
      <div class="stack">
        <LayerFields
          keys={['triggerPercent', 'triggerTokens', 'keepRecent', 'window']}
          values={settings}
          sources={sources}
          isOwn={(key) => sources[key] === 'chat'}
          save={save}
        />
        {plans && (
          <SelectField<string>
            label={t('Your plan')}
            help={t('Applies to every chat of this account')}
            choices={Object.fromEntries(planChoice?.answer ? plans : [['', t('Not named')], ...plans])}
            value={planChoice?.answer ?? ''}
            save={async (value) => chatClient.answerHint({ view: await page.view(), id: 'plan', value })}
          />
        )}
      </div>
    </details>
  );
}
