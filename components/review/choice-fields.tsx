import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import type { Preset } from '../../lib/note/request';
import type { SiteChoice } from '../site-switches';
import { TurnPicker } from './turn-picker';
import type { Work, Workspace } from './workspace';

interface SelectProps<Value> {
  label: string;
  value: Value;
  names: Record<string, string>;
  help?: string;
  /** The choice is being applied. If that fails, the box goes back to `value`. */
  busy: boolean;
  choose(value: Value): void;
}

function Select<Value extends string>({ label, value, names, help, busy, choose }: SelectProps<Value>): JSX.Element {
  const id = useId();
  const [picked, setPicked] = useState<Value>();
  if (picked && !busy) setPicked(undefined);
  const pick = (choice: Value): void => {
    choose(choice);
    setPicked(choice);
  };
  return (
    <div class="choice">
      <label for={id}>{label}</label>
      <select
        id={id}
        aria-describedby={`${id}-help`}
        value={picked ?? value}
        onChange={({ currentTarget }) => pick(currentTarget.value as Value)}
      >
        {Object.entries(names).map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
      <p id={`${id}-help`} class="faint" hidden={!help}>
        {help}
      </p>
    </div>
  );
}

function presetHelp(preset: Preset): string {
  return {
    general: t('A balance of facts, decisions and recent work.'),
    coding: t('More room for code and errors.'),
    writing: t('Keeps the canon, and a sample of the voice.'),
    research: t('Keeps claims with their citations.'),
    learning: t('Keeps what was covered and what was hard.'),
  }[preset];
}

function destinationHelp({ facts, choices }: Work, site?: SiteChoice): string | undefined {
  if (facts.temporary)
    return t('The note goes only into a temporary chat. Where none can be opened, it is offered to copy.');
  if (site && !site.granted) return t('Your browser will ask for access to {site}.', { site: site.name });
  return choices.site === facts.choices.site ? undefined : t('Sized for the smallest window on that site.');
}

export function ChoiceFields({
  work,
  workspace,
  sites,
}: {
  work: Work;
  workspace: Workspace;
  sites: SiteChoice[];
}): JSX.Element {
  const { facts, choices, notes, shown } = work;
  const { busy } = workspace;
  const others = sites.filter(({ id }) => id !== facts.choices.site).map(({ id, name }) => [id, name]);
  return (
    <>
      <div class="pair">
        <Select
          label={t('Preset')}
          value={choices.preset}
          names={{
            general: t('General'),
            coding: t('Coding'),
            writing: t('Writing'),
            research: t('Research'),
            learning: t('Learning'),
          }}
          busy={busy}
          choose={(preset) => workspace.choose({ preset })}
        />
        <Select
          label={t('Size')}
          value={choices.size}
          names={{ brief: t('Brief'), standard: t('Standard'), full: t('Full') }}
          busy={busy}
          choose={(size) => workspace.choose({ size })}
        />
        <p class="faint">
          {presetHelp(choices.preset)} {t('Later handoffs keep the preset.')}
        </p>
      </div>
      <TurnPicker through={notes[shown]?.outgoing.through} choose={(through) => workspace.choose({ through })} />
      <Select
        label={t('Destination')}
        value={choices.site}
        names={Object.fromEntries([[facts.choices.site, facts.siteName], ...others])}
        help={destinationHelp(
          work,
          sites.find(({ id }) => id === choices.site),
        )}
        busy={busy}
        choose={(site) => workspace.choose({ site })}
      />
    </>
  );
}
