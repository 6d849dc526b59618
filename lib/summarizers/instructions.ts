/** The part of the prompt that the user may edit. It is short, since it takes room in every request to a small model. */
export const DEFAULT_INSTRUCTIONS = `Summarize a chat so that the work can go on in a fresh one. Use short bullet points under these headings, leaving out empty ones:
## Goal
## Standing instructions
## Facts and decisions
## Open questions and next steps
Keep names, numbers and paths exact, each with its subject. Give reasons for decisions. Say how each thread ended: the fix that worked, not the guesses. A standing instruction is one that the user gave for all later replies, never a one-off request. Say when a claim is only the assistant's. Do not copy code.`;

export const LONGEST_INSTRUCTIONS = 4000;
