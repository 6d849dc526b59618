import { plainAddresses } from '../common/addresses';
import type { Replica } from '../kit/replica';

/** History is on another origin, and is not replicated. */
export default {
  ...plainAddresses('/prompts/new_chat', '/prompts/'),
  name: 'AI Studio',
  hosts: ['aistudio.google.com'],
  defaults: { layout: 'current', model: 'gemini-3.1-pro', trustedTypes: true },
  models: { 'gemini-3.1-pro': 'Gemini 3.1 Pro' },
  isHistory: () => false,
  answer: () => undefined,
} satisfies Replica;
