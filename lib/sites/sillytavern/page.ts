import { textAt } from '../json';
import type { SitePage } from '../page-contract';
import { send } from '../send';
import { CONTROLS, chatIdOf } from './address';

const control = (id: string): string => document.querySelector<HTMLInputElement>(`#${id}`)?.value ?? '';

export default {
  locate({ pathname }) {
    if (pathname.endsWith('/login')) return undefined;
    const [avatar, file] = [control('avatar_url_pole'), control('selected_chat_pole')];
    // These keep their values after a chat is closed, and in a group chat. Only the heading follows.
    const heading = document.querySelector('#rm_button_selected_ch h2')?.textContent;
    return {
      chatId: avatar && file && heading === control('character_name_pole') ? chatIdOf(avatar, file) : undefined,
    };
  },
  layouts: [
    {
      name: 'tavern',
      user: '#chat .mes[is_user="true"][is_system="false"]',
      assistant: '#chat .mes[is_user="false"][is_system="false"]:not([type="assistant_message"])',
      userBody: '.mes_text',
      assistantBody: '.mes_text',
      id: { holder: '#chat .mes', attribute: 'mesid' },
      whole: '#chat:not(:has(#show_more_messages))',
      streaming: 'body[data-generating="true"]',
      editor: '#send_textarea',
      anchor: '#rightSendForm',
      scroller: '#chat',
    },
  ],
  insert: ['value'],
  async fetch(request, signal) {
    if (request.path === CONTROLS) {
      const sendsMessages = control('main_api') === 'openai';
      const [window, reply] = sendsMessages
        ? ['openai_max_context', 'openai_max_tokens']
        : ['max_context', 'amount_gen'];
      return Response.json({ sendsMessages, window: control(window), maxOutput: control(reply) });
    }
    const token = textAt(await (await send({ path: '/csrf-token' }, signal)).json(), 'token');
    return send(request, signal, { 'X-CSRF-Token': token ?? '' });
  },
  recognize: () => Boolean(document.querySelector('#send_textarea') && document.querySelector('#selected_chat_pole')),
} satisfies SitePage;
