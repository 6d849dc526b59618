import { linkInOrder } from '../../conversation/branch';
import type { Message } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { ensure, listAt, parseJson, textAt, timeAt } from '../json';
import { uniqueById } from '../paging';
import { attachmentPart, textPart, withheldSearch } from '../parts';

/** The answer can stand in two blocks, or in JSON within JSON. One copy is taken. */
function answerOf(entry: unknown): string | undefined {
  const inBlock = (usage: string): string | undefined =>
    listAt(entry, 'blocks')
      .filter((block) => textAt(block, 'intended_usage') === usage)
      .map((block) => textAt(block, 'markdown_block', 'answer'))
      .find(Boolean);
  const inSteps = (): string | undefined => {
    const final = listAt(parseJson(textAt(entry, 'text'))).find((step) => textAt(step, 'step_type') === 'FINAL');
    return textAt(parseJson(textAt(final, 'content', 'answer')), 'answer');
  };
  return inBlock('ask_text_0_markdown') ?? inBlock('ask_text') ?? inSteps();
}

function entryMessages(entry: unknown): Omit<Message, 'parent'>[] {
  const id = textAt(entry, 'uuid');
  if (!id) return [];
  const time = timeAt(entry, 'entry_created_datetime');
  // An attachment is a signed address, of which only the file's name is kept.
  const files = listAt(entry, 'attachments').map((file) =>
    attachmentPart(textAt(file)?.split('?')[0]?.split('/').pop(), undefined),
  );
  const asked = [...files, ...textPart(textAt(entry, 'query_str'))];
  const answer = textPart(answerOf(entry));
  const searched = listAt(entry, 'blocks').some((block) => listAt(block, 'web_result_block', 'web_results').length);
  const parts = [...(searched ? withheldSearch() : []), ...answer];
  const reply = { id: `${id}:answer`, role: 'assistant', parts, time, model: textAt(entry, 'display_model') } as const;
  return [{ id, role: 'user', parts: asked, time }, ...(answer.length ? [reply] : [])];
}

/** All entries of a thread, oldest first. Each is a question with its answer. */
export function parseEntries(entries: readonly unknown[]): HistoryPage {
  const messages = linkInOrder(uniqueById(entries.flatMap(entryMessages)));
  ensure(messages.length);
  return {
    title: textAt(entries[0], 'thread_title'),
    model: textAt(entries.at(-1), 'display_model'),
    messages,
    reachesStart: true,
  };
}
