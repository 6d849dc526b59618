import type { Answer } from './client';
import type { Fault } from './errors';

const APOLOGY =
  /^(i['’]?m (sorry|afraid|unable|not able)|i am (sorry|unable|not able)|sorry\b|i apologi[sz]e|(unfortunately,? )?i (can['’]?t|cannot|won['’]t)|as an ai|(很|非常)?抱歉|对不起|我(无法|不能)|申し訳|죄송|lo siento|(je suis )?désolé|es tut mir leid|desculpe|mi dispiace|извините|к сожалению, я не)/i;

/** The summary alone: without a local model's thinking, or a fence around the whole. */
export function cleanSummary(text: string): string {
  const said = text.replace(/^\s*<think>.*?(<\/think>|$)/s, '').trim();
  const fenced = /^```(?:markdown|md)?\n(.*)\n```$/s.exec(said)?.[1];
  return (fenced && !fenced.includes('```') ? fenced : said).replace(/<\/?chat-summary>/g, '').trim();
}

/** Headings and layout are the model's own affair; a stricter check would throw good summaries away. */
export function rejection({ finish, text }: Answer): Fault | undefined {
  if (finish !== 'done') return finish;
  if (!/[\p{L}\p{N}]/u.test(text)) return 'empty';
  return text.length < 400 && APOLOGY.test(text) && !/^\s*[#*-]/m.test(text) ? 'refused' : undefined;
}
