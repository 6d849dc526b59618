import { t } from '../i18n';
import { isHosted, PROVIDERS, type ProviderId } from './providers';

export type Fault =
  | 'no-access'
  | 'wrong-key'
  | 'browser-blocked'
  | 'forbidden'
  | 'no-credit'
  | 'daily-quota'
  | 'rate-limited'
  | 'overloaded'
  | 'origin'
  | 'unreachable'
  | 'silent'
  | 'wrong-address'
  | 'no-model'
  | 'unavailable'
  | 'too-long'
  | 'too-small'
  | 'bad-request'
  | 'broken'
  | 'empty'
  | 'cut-off'
  | 'refused'
  | 'no-smaller'
  | 'capped'
  | 'not-stored';

export interface FaultFacts {
  /** The server's own words. They are for extension pages and the command line, never for a chat page. */
  detail?: string;
  retryAfterMs?: number;
  /** What a too-long error says of the prompt's size and of the window. */
  promptTokens?: number;
  window?: number;
  /** The model had begun to work, so the request may be billed. */
  begun?: boolean;
}

export class SummarizerError extends Error {
  constructor(
    readonly fault: Fault,
    readonly provider: ProviderId,
    readonly facts: FaultFacts = {},
  ) {
    super(facts.detail ? `${explain(fault, provider)} (${facts.detail})` : explain(fault, provider));
  }
}

/** The cause and the cure, with no address, key or server text in them. */
export function explain(fault: Fault, provider: ProviderId): string {
  const who = { name: PROVIDERS[provider].name };
  switch (fault) {
    case 'no-access':
      return t('Respool no longer has access to the summarizer’s address. Allow it again in the settings.');
    case 'wrong-key':
      return t('{name} did not accept the key. Copy it again, or make a new one.', who);
    case 'browser-blocked':
      return t(
        'Your organisation does not allow requests to {name} from a browser. The key itself may be fine. Ask its administrator, or choose another summarizer.',
        who,
      );
    case 'forbidden':
      return t('{name} denied the request. Check that the key may use this model, or choose another.', who);
    case 'no-credit':
      return t('Your {name} account is out of credit or at its spending limit. Add credit or raise the limit.', who);
    case 'daily-quota':
      return t('Today’s {name} quota is used up. Try again tomorrow, or move to a paid plan.', who);
    case 'rate-limited':
      return t('{name} is limiting requests. Try again in a few minutes.', who);
    case 'overloaded':
      return t('{name} is busy or having trouble. Try again in a few minutes.', who);
    case 'origin':
      return t(
        'Ollama refuses browser extensions until you allow them. Set OLLAMA_ORIGINS to {origins} and restart Ollama.',
        { origins: 'chrome-extension://*,moz-extension://*' },
      );
    case 'unreachable':
      return isHosted(provider)
        ? t('{name} could not be reached. Check your internet connection.', who)
        : t('{name} is not running at that address. Start it, or check the address and port.', who);
    case 'silent':
      return t('{name} stopped responding. Try again, or choose a faster model.', who);
    case 'wrong-address':
      return t('Something answers at that address, but not as a model server. Check the address and port.');
    case 'no-model':
      return provider === 'ollama'
        ? t('Ollama does not have that model. Download it with “ollama pull”, or choose another.')
        : t('{name} does not offer that model. Choose another from its list.', who);
    case 'unavailable':
      return t('The browser’s model is not ready on this device. Download it in the settings, or choose another.');
    case 'too-long':
    case 'too-small':
      return t('This chat cannot be fitted through the model’s window. Choose a summarizer with a larger window.');
    case 'bad-request':
      return t('{name} rejected the request. Choose another model.', who);
    case 'broken':
      return t('The model’s answer broke off before its end. Try again.');
    case 'empty':
      return t('The model returned an empty summary. Try again, or choose another model.');
    case 'cut-off':
      return t('The model’s summary was cut off. Choose a model that reasons less, or one with a larger window.');
    case 'refused':
      return t('The model declined to summarize this chat. Choose another model.');
    case 'no-smaller':
      return t('The model’s summary was no shorter than the chat. Choose another model, or reset the instructions.');
    case 'not-stored':
      return t('The summary could not be stored. Free some disk space and try again.');
    case 'capped':
      return t('Automatic summaries have reached this month’s cap. Raise it in the settings, or press Summarize now.');
  }
}
