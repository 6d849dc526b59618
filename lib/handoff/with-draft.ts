/** What goes into the fresh composer: an unsent draft comes along, below the note. */
export function withDraft({ text, draft }: { text: string; draft: string }): string {
  return draft ? `${text}\n\n${draft}` : text;
}
