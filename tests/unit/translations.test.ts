import { describe, expect, test } from 'vitest';
import { messageKey } from '../../lib/i18n';
import { sourceSentences, translations } from '../../scripts/translations';

const sentences = sourceSentences();
const slots = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();
const DESCRIPTION = sentences.find((sentence) => sentence.startsWith('See how full a chat’s'));

test('no two sentences share a catalogue key', () => {
  expect(new Set(sentences.map(messageKey)).size).toBe(sentences.length);
});

test('there are six translations', () => {
  expect(Object.keys(translations()).sort()).toEqual(['de', 'es', 'fr', 'ja', 'pt_BR', 'zh_CN']);
});

describe.each(Object.entries(translations()))('%s', (_, translated) => {
  test('has every sentence of the source', () => {
    expect(sentences.filter((sentence) => !translated[sentence])).toEqual([]);
  });

  test('has no sentence that the source has dropped', () => {
    expect(Object.keys(translated).filter((sentence) => !sentences.includes(sentence))).toEqual([]);
  });

  test('keeps every slot', () => {
    const differs = ([english, text]) => slots(english).join() !== slots(text).join();
    expect(Object.entries(translated).filter(differs)).toEqual([]);
  });

  test('has a description that the stores accept', () => {
    expect(translated[DESCRIPTION].length).toBeLessThanOrEqual(132);
  });
});
