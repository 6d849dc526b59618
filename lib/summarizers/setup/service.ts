import { browser } from 'wxt/browser';
import { t } from '../../i18n';
import { defineService } from '../../messaging/service';
import { parseAmount } from '../../meter/amount';
import { addedSites } from '../../sites/added-sites';
import { hostPattern } from '../../sites/catalog';
import { readPolicy } from '../../store/policy';
import { cleanSummary, rejection } from '../accept';
import { parseAddress, parseKey } from '../address';
import { type Connection, type ModelInfo, SMALLEST_WINDOW } from '../client';
import { listModels, openModel } from '../clients';
import { SummarizerError } from '../errors';
import { deleteJob, storedJobs } from '../jobs/job-store';
import { keepingAlive } from '../jobs/keep-alive';
import { metered, spentThisMonth } from '../jobs/spend';
import { isHosted, isOwnServer, PROVIDER_IDS, PROVIDERS, type ProviderId } from '../providers';
import { isAllowed, parseChoices, type TypedChoices } from './choices';
import { chosenSummarizer, loadChoices, requireAccess, savedSummarizers, updateChoices } from './store';

/** The set-up form, as typed. A blank key means the saved one. */
export interface Draft {
  provider: ProviderId;
  address: string;
  key: string;
  window: string;
}

const TEST = { system: 'Summarize in five words.', user: 'Ann moved the meeting from Monday to Friday.' };

async function connectionOf({ provider, ...typed }: Draft): Promise<Connection> {
  const ownServer = isOwnServer(provider);
  const address = ownServer ? parseAddress(typed.address, provider) : (PROVIDERS[provider].address ?? '');
  const saved = (await savedSummarizers.get(provider))?.connection;
  // A key goes only to the address that it was given for.
  const key = parseKey(typed.key) || (saved?.address === address ? saved.key : undefined);
  const window = ownServer && typed.window.trim() ? parseAmount(typed.window) : undefined;
  const connection = { provider, address, key, window };
  if (!isAllowed(connection, await readPolicy()))
    throw new Error(t('Your organisation does not allow this summarizer.'));
  if (isHosted(provider) && !key)
    throw new Error(t('Paste your {name} key first.', { name: PROVIDERS[provider].name }));
  if (window !== undefined && window < SMALLEST_WINDOW) {
    throw new Error(t('The window must be at least {count} tokens.', { count: SMALLEST_WINDOW }));
  }
  await requireAccess(connection);
  return connection;
}

/** A real, small request. Listing models is not enough: Ollama, for one, lets that through and refuses the chat. */
async function test(connection: Connection, info: ModelInfo): Promise<ModelInfo> {
  const { signal } = new AbortController();
  const model = await openModel(connection, info, signal);
  const answer = await metered(model, { chat: '' }).complete({ ...TEST, maxTokens: 1000 }, signal);
  const fault = rejection({ ...answer, text: cleanSummary(answer.text) });
  // A model that rambles has still shown that it can be reached.
  if (fault && !(fault === 'cut-off' && cleanSummary(answer.text))) throw new SummarizerError(fault, model.provider);
  return { ...info, window: model.window, price: model.price };
}

export const summarizerSetupService = defineService('summarizer-setup', 'extension', {
  /** Keys stay in the background: not even our own pages get them back. */
  async view() {
    const saved = (await savedSummarizers.bulkGet(PROVIDER_IDS)).flatMap((row) => row ?? []);
    return {
      choices: await loadChoices(),
      inUse: (await chosenSummarizer())?.connection.provider,
      saved: saved.map(({ connection: { key, ...connection }, model }) => ({
        connection,
        model,
        hasKey: Boolean(key),
      })),
      selfHosted: Object.keys(await addedSites()),
      policy: await readPolicy(),
      month: await spentThisMonth(),
    };
  },

  models: async (draft: Draft) => listModels(await connectionOf(draft), new AbortController().signal),

  /** Only a summarizer that has answered is put to use. */
  async testAndUse({ draft, model }: { draft: Draft; model: ModelInfo }) {
    const connection = await connectionOf(draft);
    const tested = await keepingAlive(() => test(connection, model));
    await savedSummarizers.put({ id: connection.provider, connection, model: tested });
    await updateChoices(() => ({ summarizer: connection.provider }));
    // Their errors were about the old set-up.
    for (const { ended, order } of await storedJobs()) if (ended) await deleteJob(order.chat);
  },

  useOnDevice: () => updateChoices(() => ({ summarizer: 'on-device' })),

  async forget(provider: ProviderId) {
    await savedSummarizers.delete(provider);
    const { address } = PROVIDERS[provider];
    // The host of a server of one's own may also be that of a chat site.
    if (address && isHosted(provider)) await browser.permissions.remove({ origins: [hostPattern(address)] });
    await updateChoices(({ summarizer }) => (summarizer === provider ? { summarizer: 'on-device' } : {}));
  },

  /** Consent names the summarizer's address, so choosing another one asks again. */
  async consent({ site, given }: { site: string; given: boolean }) {
    const address = given ? (await chosenSummarizer())?.connection.address : undefined;
    await updateChoices(({ consents: { [site]: _old, ...others } }) => ({
      consents: address ? { ...others, [site]: address } : others,
    }));
  },

  change: async (typed: TypedChoices) => {
    const parsed = parseChoices(typed);
    await updateChoices(() => parsed);
  },
});
