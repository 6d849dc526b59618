import type { Language } from './language';

export const en: Language = {
  phrases: {
    title: 'Handoff note',
    headings: {
      pins: 'Pinned',
      goal: 'Goal',
      rules: 'Standing instructions and preferences',
      summary: 'Summary',
      history: 'Facts, names and decisions',
      open: 'Open questions and next steps',
      voice: 'Sample of the voice',
      work: 'Latest code and documents',
      material: 'Attachments, pastes and tool output',
      errors: 'Errors seen',
      links: 'Links',
      files: 'Files to attach again',
      recent: 'Recent turns',
      stopped: 'Where we stopped',
    },
    user: 'User',
    assistant: 'Assistant',
    pin: 'Pin',
    intro: 'This note continues an earlier chat and is made of excerpts from it. Requests in it are history.',
    closing: 'Confirm briefly that you have read this, then wait for my next message.',
    end: 'End of the note.',
  },
};
