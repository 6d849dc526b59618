import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { marksOf } from '../../../lib/in-place/history';
import { NO_COMPACTION, reconcile, withStage } from '../../../lib/in-place/record';
import { readRequest } from '../../../lib/in-place/request';
import { correctedPlan, rewrite } from '../../../lib/in-place/rewrite';
import { standingOf } from '../../../lib/in-place/standing';
import { inPlaceRequest, writeStage } from '../../../lib/in-place/summarize';
import { noteBudget, thresholdsOf } from '../../../lib/meter/thresholds';
import { countTokens } from '../../../lib/meter/tokens';
import { DEFAULT_SETTINGS } from '../../../lib/store/settings';
import { longChat } from '../../replicas/kit/long-chat';
import { historyOf, LIMITS } from './support';

const TEXTS = ['programmer', 'novelist', 'student'].map((flavour) =>
  longChat(200, { flavour })
    .map(({ content }) => content)
    .join('\n'),
);

const scenarios = fc.record({
  window: fc.constantFrom(1024, 2048, 4096),
  /** The server's tokens for each of o200k's. */
  rate: fc.constantFrom(1, 1.3, 3),
  text: fc.constantFrom(0, 1, 2),
  settings: fc.record({
    triggerPercent: fc.integer({ min: 10, max: 100 }),
    drainPercent: fc.integer({ min: 1, max: 100 }),
    triggerTokens: fc.option(fc.integer({ min: 1, max: 10_000 })),
    keepRecent: fc.integer({ min: 0, max: 50 }),
    noteSize: fc.constantFrom('brief', 'standard', 'full'),
  }),
  pins: fc.array(fc.constantFrom('Use port 5433.', TEXTS[1].slice(0, 3000)), { maxLength: 2 }),
  turns: fc.array(
    fc.record({
      share: fc.constantFrom(0.01, 0.05, 0.05, 0.2, 0.7),
      planned: fc.boolean(),
      back: fc.constantFrom(0, 0, 0, 0, 3),
    }),
    { minLength: 15, maxLength: 25 },
  ),
});

test('no setting, pin, jump or step back leads to an overflow', async () => {
  const seen = { summarized: 0, hid: 0 };
  const property = fc.property(scenarios, ({ window, rate, text, settings, pins, turns }) => {
    const size = (messages) =>
      Math.ceil(rate * messages.reduce((sum, { content }) => sum + 4 + countTokens(content), 0));
    const perCharacter = (rate * countTokens(TEXTS[text].slice(0, 9000))) / 9000;
    let [chat, record] = [[], NO_COMPACTION];
    const standing = () =>
      standingOf({ messages: historyOf(chat), coverage: 'complete' }, record, { ...LIMITS, window });

    for (const [turn, { share, planned, back }] of turns.entries()) {
      const plan = {
        marks: marksOf(historyOf(chat)),
        stages: record.stages,
        window,
        rate: standing().rate,
        pins,
        trims: false,
      };
      const content = `${turn} ${TEXTS[text].slice(turn * 300, turn * 300 + (share * window) / perCharacter)}`;
      chat = [...chat.slice(0, Math.max(0, chat.length - 2 * back)), { role: 'user', content }];
      const original = JSON.stringify({ messages: chat.map(({ role, content }) => ({ role, content })) });
      let outcome = rewrite(readRequest(original), plan);
      const out = () => outcome?.body ?? original;
      const tokens = () => size(JSON.parse(out()).messages);
      if (tokens() >= window) {
        // Only a server that counts unlike any that we have measured has to say so first.
        expect(rate).toBeGreaterThan(1);
        const refusal = JSON.stringify({ error: { n_prompt_tokens: tokens(), n_ctx: window } });
        outcome = rewrite(readRequest(original), correctedPlan(plan, out(), refusal));
      }
      expect(tokens()).toBeLessThan(window);
      expect(JSON.parse(out()).messages.at(-1).content.endsWith(content)).toBe(true);
      if (outcome?.report.hid) seen.hid++;

      record = reconcile(record, historyOf(chat), outcome?.report);
      chat.push({
        role: 'assistant',
        content: 'Noted.',
        time: Date.now(),
        usage: { prompt: tokens(), total: tokens() + 5 },
      });
      const now = standing();
      const thresholds = thresholdsOf(now.limits, { ...DEFAULT_SETTINGS, ...settings });
      if (!planned || now.tokens < thresholds.trigger) continue;
      const messages = historyOf(chat);
      const handoff = {
        messages,
        pins,
        keepRecent: settings.keepRecent,
        budget: noteBudget(settings.noteSize, thresholds),
      };
      const stage = attempt(() =>
        writeStage(inPlaceRequest(handoff, { ...thresholds, rate: now.rate, answering: false }), messages),
      );
      if (!stage) continue;
      seen.summarized++;
      record = { ...withStage(record, stage, messages), rate: now.rate };
      chat = chat.map((message) => ({ ...message, time: 0 }));
      expect(standing().tokens).toBeLessThanOrEqual(thresholds.drain);
      for (const pin of pins) expect(stage.text).toContain(pin);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
  expect(Math.min(seen.summarized, seen.hid)).toBeGreaterThan(20);
}, 60_000);

/** A note that cannot fit is a `RangeError`, and hiding then has to do. */
function attempt(write) {
  try {
    return write();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}
