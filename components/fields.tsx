/** Labelled controls that save as they change. `save` throws a message for the user to refuse a value. */
import type { ComponentChildren, JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { errorText } from '../lib/messaging/service';

interface FieldProps<Value> {
  label: string;
  value: Value;
  help?: string;
  disabled?: boolean;
  save(value: Value): Promise<unknown>;
}

interface Saving<Value> {
  /** True when the value was taken. */
  submit(value: Value): Promise<boolean>;
  /** The value that is being saved, else the saved one, so that a control does not flip back meanwhile. */
  shown: Value;
  control: { id: string; disabled?: boolean; 'aria-invalid': boolean; 'aria-describedby': string };
  wrap(control: ComponentChildren): JSX.Element;
}

function useSaving<Value>({ label, value: saved, help, disabled, save }: FieldProps<Value>): Saving<Value> {
  const id = useId();
  const [error, setError] = useState<string>();
  const [saving, setSaving] = useState<Value>();
  return {
    shown: saving ?? saved,
    async submit(value) {
      setSaving(value);
      const refusal = await save(value).then(() => undefined, errorText);
      setSaving((now) => (now === value ? undefined : now));
      setError(refusal);
      return refusal === undefined;
    },
    control: { id, disabled, 'aria-invalid': error !== undefined, 'aria-describedby': `${id}-note` },
    wrap: (control) => (
      <div class="field">
        <label for={id}>{label}</label>
        {control}
        <p
          id={`${id}-note`}
          class={error ? 'error' : 'faint'}
          role={error ? 'alert' : undefined}
          hidden={!error && !help}
        >
          {error ?? help}
        </p>
      </div>
    ),
  };
}

/** Saves on Enter and on leaving. A refused value stays in the box, to be corrected. */
export function TextField(props: FieldProps<string> & { placeholder?: string }): JSX.Element {
  const { submit, control, wrap } = useSaving(props);
  const [typed, setTyped] = useState<string>();
  const commit = async (): Promise<void> => {
    if (typed !== undefined && (await submit(typed))) setTyped((now) => (now === typed ? undefined : now));
  };
  return wrap(
    <input
      {...control}
      type="text"
      autocomplete="off"
      value={typed ?? props.value}
      placeholder={props.placeholder}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={commit}
    />,
  );
}

export function SelectField<Value extends string>(
  props: FieldProps<Value> & { choices: Record<Value, string> },
): JSX.Element {
  const { submit, shown, control, wrap } = useSaving(props);
  return wrap(
    <select {...control} value={shown} onChange={({ currentTarget }) => submit(currentTarget.value as Value)}>
      {Object.entries<string>(props.choices).map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>,
  );
}

export function SwitchField(props: FieldProps<boolean>): JSX.Element {
  const { submit, shown, control, wrap } = useSaving(props);
  return wrap(
    <input
      {...control}
      type="checkbox"
      checked={shown}
      onChange={({ currentTarget }) => submit(currentTarget.checked)}
    />,
  );
}
