import { plainAddresses } from '../common/addresses';
import { iso, storedBranch } from '../common/server';
import { exchanges } from '../kit/exchanges';
import { hasCookie, type Replica } from '../kit/replica';

const THREAD = '/rest/thread/';

export default {
  ...plainAddresses('/', '/session/'),
  name: 'Perplexity',
  hosts: ['www.perplexity.ai'],
  defaults: { layout: 'current', model: 'turbo' },
  models: {},
  cookies: () => ['session=replica; HttpOnly'],
  isHistory: ({ pathname }) => pathname.startsWith(THREAD),
  answer(request, { chats }) {
    const { pathname, searchParams } = new URL(request.url);
    const chat = hasCookie(request, 'session') && chats.get(pathname.slice(THREAD.length));
    if (!chat || !pathname.startsWith(THREAD)) return undefined;
    const entries = exchanges(storedBranch(chat)).map(([question, answer]) => ({
      uuid: question.id,
      query_str: question.content,
      thread_title: chat.title,
      display_model: chat.model,
      entry_created_datetime: iso(question.time),
      attachments: [],
      blocks: ['ask_text_0_markdown', 'ask_text'].map((intended_usage) => ({
        intended_usage,
        markdown_block: { answer: answer?.content },
      })),
    }));
    const start = Number(searchParams.get('cursor'));
    const end = start + Number(searchParams.get('limit'));
    // The next page repeats this one's last entry.
    return Response.json({
      entries: entries.slice(start, end),
      has_next_page: end < entries.length,
      next_cursor: String(end - 1),
    });
  },
} satisfies Replica;
