/** A review's state. Steps run one after another, so a press on Start never overtakes the rewrite before it. */
import { browser } from 'wxt/browser';
import type { HandoffResult } from '../../lib/handoff/hand-off';
import type { Choices, ReviewNote } from '../../lib/handoff/review/rewrite';
import type { ChatFacts } from '../../lib/handoff/review/service';
import { persistently } from '../../lib/messaging/client';
import { emitter } from '../../lib/messaging/emitter';
import { errorText } from '../../lib/messaging/service';
import type { Loss } from '../../lib/note/loss';
import { tabMap } from '../../lib/store/tab-map';
import { review } from './client';

export interface Work {
  facts: ChatFacts;
  choices: Choices;
  /** One for each subtask. */
  notes: ReviewNote[];
  shown: number;
}

/** By the id of the review's tab. It outlasts a reload and never reaches the disk. */
const saved = tabMap<Work>('review-work');

export class Workspace {
  work?: Work;
  /** From before a rewrite that lost an edit, or before an edited subtask was removed. */
  earlier?: Work;
  results?: HandoffResult[];
  error?: string;
  starting = false;
  readonly onChange = emitter();
  private steps = 0;
  private queue = Promise.resolve();
  private tabId = -1;

  get busy(): boolean {
    return this.steps > 0;
  }

  /** Closing the tab would lose something that the user typed. */
  get unsent(): boolean {
    return !this.results && Boolean(this.work?.notes.some(isEdited));
  }

  open(): void {
    this.enqueue(async () => {
      this.tabId = (await browser.tabs.getCurrent())?.id ?? -1;
      this.work = await saved.get(this.tabId);
      if (this.work) return;
      const facts = await persistently(() => review.facts());
      const note = await persistently(() => review.write({ choices: facts.choices, next: '' }));
      this.set({ facts, choices: facts.choices, notes: [note], shown: 0 });
    });
  }

  edit(text: string): void {
    const { work } = this;
    if (work) this.set(withNote(work, work.shown, { text }));
  }

  show(shown: number): void {
    if (this.work) this.set({ ...this.work, shown });
  }

  choose(change: Partial<Choices>): void {
    this.change(async (work) => {
      const choices = { ...work.choices, ...change };
      const notes: ReviewNote[] = [];
      for (const note of work.notes) notes.push(await write(choices, note.next, note));
      return { ...work, choices, notes };
    });
  }

  setNext(index: number, next: string): void {
    this.change(async (work) => {
      const note = work.notes[index];
      return note && note.next !== next ? withNote(work, index, await write(work.choices, next, note)) : work;
    });
  }

  /** It starts with the edits of the note on show. */
  addSubtask(): void {
    this.change(async (work) => ({
      ...work,
      notes: [...work.notes, await write(work.choices, '', work.notes[work.shown])],
      shown: work.notes.length,
    }));
  }

  removeSubtask(index: number): void {
    this.change(async (work) => ({ ...work, notes: work.notes.toSpliced(index, 1), shown: Math.max(0, index - 1) }));
  }

  restore(loss: Loss): void {
    this.change(async (work) => {
      const text = work.notes[work.shown]?.text ?? '';
      return withNote(work, work.shown, { text: await persistently(() => review.restore({ text, loss })) });
    });
  }

  /** Answers the notice about lost edits. */
  settle(goBack: boolean): void {
    this.enqueue(async () => {
      const work = goBack ? this.earlier : this.work;
      this.earlier = undefined;
      if (work) this.set({ ...work, notes: work.notes.map((note) => ({ ...note, lost: [] })) });
    });
  }

  /** `allowed` settles when the destination may be used. */
  start(allowed: Promise<void>): void {
    const seen = this.earlier;
    this.starting = true;
    this.enqueue(async () => {
      try {
        await allowed;
        // What went wrong in the step before has to be seen first.
        if (!this.work || this.earlier !== seen || this.error) return;
        const input = { notes: this.work.notes, press: crypto.randomUUID() };
        this.results = await persistently(() => review.start(input));
      } finally {
        this.starting = false;
      }
    });
  }

  private set(work: Work): void {
    this.work = work;
    this.results = undefined;
    // Without room in session storage, the review still lasts as long as its page.
    saved.set(this.tabId, work).catch(() => {});
    this.onChange.emit();
  }

  private change(step: (work: Work) => Promise<Work>): void {
    this.enqueue(async () => {
      const before = this.work;
      if (!before) return;
      const after = await step(before);
      const lostMore = after.notes.some(
        (note) => note.lost.length && !before.notes.some(({ lost }) => lost === note.lost),
      );
      const dropped =
        after.notes.length < before.notes.length &&
        before.notes.some((note) => !after.notes.includes(note) && isEdited(note));
      if (lostMore || dropped) this.earlier = before;
      // The user may have turned to another subtask meanwhile.
      const moved = after.notes.length === before.notes.length ? this.work?.shown : undefined;
      this.set({ ...after, shown: moved ?? after.shown });
    });
  }

  private enqueue(step: () => Promise<void>): void {
    if (!this.steps++) this.error = undefined;
    this.onChange.emit();
    this.queue = this.queue
      .then(step)
      .catch((error) => {
        this.error = errorText(error);
      })
      .then(() => {
        this.steps--;
        this.onChange.emit();
      });
  }
}

function isEdited({ text, outgoing, edits }: ReviewNote): boolean {
  return text !== outgoing.note.text || edits.length > 0;
}

function withNote(work: Work, index: number, change: Partial<ReviewNote>): Work {
  return { ...work, notes: work.notes.map((note, at) => (at === index ? { ...note, ...change } : note)) };
}

/** An edit that was lost stays on the list until the user has answered for it. */
async function write(choices: Choices, next: string, previous?: ReviewNote): Promise<ReviewNote> {
  const note = await persistently(() => review.write({ choices, next, previous }));
  const earlier = previous?.lost ?? [];
  return { ...note, lost: note.lost.length ? [...earlier, ...note.lost] : earlier };
}
