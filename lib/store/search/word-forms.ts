import { fold } from './terms';

/** Words that frame a question rather than name its subject. They still match, but count for little. */
const FRAME_WORDS: Record<string, string> = {
  en: `a about after again all also am an and any are as at be because been before being between both but by can could
    did do does doing don during each ever for from get give had has have having he her here him his how i if in into
    is it its just let list many me more most much my no not now of on once only or other our out over please
    she should so some such tell than that the their them then there these they this those through to too under up us
    very was we were what when where whether which while who whom why will with would you your
    ask asked chat chats conversation conversations discuss discussed mention mentioned recommend remind said say suggest talked told`,
  es: `al como con cual cuales cuando cuanto cuantos de del dije dijiste donde el en era es esta este fue la las lo los
    mi mis para por que quien se sobre su tu un una y yo`,
  pt: 'ao as com da das disse do dos e em eu foi meu minha na no o onde os qual quais quando quanto quem um uma',
  fr: `ai au avec ce combien comment dans des dit du est et etait il je le les ma mes mon nous ou pour pourquoi
    quand quel quelle qui quoi sur une vous`,
  de: `auf das dem den der die du ein eine für gesagt habe haben hat ich im ist mein meine mit über und viele von wann
    warum welche welcher wer wie wir wo zu`,
  zh: '的 了 是 在 我 你 他 她 我们 我的 吗 呢 吧 和 有 什么 哪 哪个 哪些 哪里 怎么 为什么 多少 这 那 这个 那个 请 说 过 之前',
  ja: 'の は が を に で と も か です ます した でした 何 どこ いつ どの どう なぜ 私 について',
};

const frameWords = Object.values(FRAME_WORDS).map((words) => new Set(words.split(/\s+/).map(fold)));

/** Those of the language that has the most of these words: "MIT" and "AI" frame a question only in German and French. */
export function frameWordsAmong(folded: string[]): string[] {
  return frameWords
    .map((language) => folded.filter((word) => language.has(word)))
    .reduce((most, found) => (found.length > most.length ? found : most));
}

/**
 * What the common English forms of a word share, and the plurals of some other languages. It only ever shortens a word,
 * so all the forms lie side by side in a sorted index.
 */
export function stem(folded: string): string {
  if (!/^[a-z]{4,}$/.test(folded)) return folded;
  return folded
    .replace(/(?<=[^su])s$/, '')
    .replace(/(?<=.{4})(?:ation|ment|ion|ly)$|(?<=[aeiouy].+|^.[^aeiou]y)(?:ing|(?<!e)ed)$/, '')
    .replace(/(?<=.{4})(?:ate?|ie|[eiy])$/, '')
    .replace(/(?<=..([bdgmnpt]))\1$/, '');
}
