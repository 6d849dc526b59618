import { expect, test } from 'vitest';
import { weighAll } from '../../../lib/in-place/history';
import { NO_COMPACTION, reconcile, withStage } from '../../../lib/in-place/record';
import { standingOf } from '../../../lib/in-place/standing';
import { measure } from '../../../lib/meter/reading';
import { historyOf, LIMITS, stage, turns } from './support';

const CHAT = turns(20, 100);
const RECORD = withStage(withStage(NO_COMPACTION, stage(8), historyOf(CHAT)), stage(16), historyOf(CHAT));

function readingOf(messages, record) {
  const standing = standingOf({ messages: historyOf(messages), coverage: 'complete' }, record, LIMITS);
  return { ...measure(standing.sent, standing.limits, new Map()), standing };
}

const counted = (total, time) =>
  CHAT.with(19, { ...CHAT[19], time, usage: { total, prompt: total - 120, cached: 300 } });

test('a count from before the compaction no longer holds the ring up, and one from after it is used', () => {
  const before = readingOf(counted(2500, RECORD.changedAt - 1), RECORD);
  expect(before).toMatchObject({ basis: 'estimated', messages: 20 });
  expect(before.tokens).toBeLessThan(900);
  expect(readingOf(counted(620, RECORD.changedAt + 1), RECORD)).toMatchObject({
    basis: 'measured',
    tokens: 620,
    cacheShare: 0.6,
  });
});

test('the count of a shortened request is not taken for the whole chat once the record is gone', () => {
  const { tokens, standing } = readingOf(counted(620, 1), NO_COMPACTION);
  expect(tokens).toBeGreaterThan(2000);
  expect(standing.rate).toBe(1);
});

test('the rate is the server’s count over our weight', () => {
  const prompt = 3 * weighAll(historyOf(CHAT.slice(0, 19)));
  expect(readingOf(counted(prompt + 120, 1), NO_COMPACTION).standing.rate).toBeCloseTo(3);
});

test('the system prompt and the tools come off the room', () => {
  const { standing } = readingOf([{ role: 'system', content: 'Be brief.' }, ...CHAT], { ...RECORD, overhead: 700 });
  expect(standing.limits.hiddenPrompt).toBe(700);
  expect(standing.stage.turns).toBe(16);
});

test('an edit drops the stages that hold it, and no others', () => {
  const edited = historyOf(CHAT.with(11, { role: 'assistant', content: 'Changed' }));
  expect(reconcile(RECORD, edited).stages).toEqual([stage(8)]);
  expect(reconcile(RECORD, historyOf(CHAT))).toBe(RECORD);
});

test('a summary that the page could not place is withdrawn, unless an edit explains it', () => {
  const report = { overhead: 0, missed: true };
  expect(reconcile(RECORD, historyOf(CHAT), report)).toMatchObject({ stages: [], paused: 'missed' });
  expect(reconcile(RECORD, historyOf(CHAT.slice(0, 12)), report).paused).toBeUndefined();
});
