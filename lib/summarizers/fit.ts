import { countTokens, estimateTokens } from '../meter/tokens';
import type { Answer, Model } from './client';
import { type FaultFacts, SummarizerError } from './errors';
import { isHosted, PROVIDERS } from './providers';

export type Capacity = Pick<Model, 'provider' | 'window' | 'maxOutput'>;

type Size = (text: string) => number;

/** Recall worsens in longer prompts, and some prices rise fivefold at 100K. */
const LARGEST_PROMPT = 90_000;
/** The chat template's tokens and the closing request. */
const WRAPPING = 64;
/** What is added to an estimate, for a tokenizer that we know and for one that we do not. */
const MARGIN = { hosted: 1.08, unknown: 1.15 };
const LEAST_ROOM = 128;
/** A server that reports fewer tokens than this has not cut a prompt down to them: its figure is a placeholder. */
const LEAST_CREDIBLE_CUT = 1000;
/** Some 120 tokens to any tokenizer. */
const PADDING = ' and so on'.repeat(40);

const bytes: Size = (text) => new TextEncoder().encode(text).length;

/**
 * How much text one request can take. We cannot know most models' tokenizers, nor always trust their stated windows,
 * so this starts from an estimate and learns from every count and refusal. It is deterministic: a resumed job that
 * replays its saved answers cuts the same chunks.
 */
export class Fit {
  private window: number;
  private promptCap = LARGEST_PROMPT;
  /** The model's tokens for each of ours: lately, and the fewest that proved not to be a cut. */
  private ratio = 1;
  private leastRatio = 1;
  private last?: { input: number; ratio: number };
  private placeholder?: number;
  private calibrated: boolean;
  private readonly hosted: boolean;

  constructor(
    private readonly model: Capacity,
    private readonly system: string,
    private readonly wanted: number,
  ) {
    this.window = model.window;
    this.hosted = isHosted(model.provider);
    this.calibrated = this.hosted;
  }

  readonly size: Size = (text) => this.estimate(text) * this.ratio * MARGIN[this.hosted ? 'hosted' : 'unknown'];

  /** Reasoning is paid for out of the cap, so it stands well above the length that is asked for. */
  get maxTokens(): number {
    return Math.floor(Math.min(this.wanted * 2 + 4096, this.window / 4, this.model.maxOutput ?? this.window));
  }

  /** Two summaries have to fit in one request, or they could never be merged. */
  get summaryTokens(): number {
    return Math.floor(Math.min(this.wanted, this.maxTokens * 0.6, this.room / 3));
  }

  get promptRoom(): number {
    return Math.min(this.window - this.maxTokens, this.promptCap);
  }

  /** What is left for the chat. */
  get room(): number {
    return Math.floor(this.promptRoom - this.size(this.system) - WRAPPING * this.ratio);
  }

  /** Until the model has counted something, a chunk is measured in bytes, which no tokenizer exceeds. */
  get chunk(): { room: number; size: Size } {
    const room = this.promptRoom - bytes(this.system) - WRAPPING * 4;
    return this.calibrated || room < LEAST_ROOM * 4 ? { room: this.room, size: this.size } : { room, size: bytes };
  }

  assertUsable(): void {
    if (this.room < LEAST_ROOM) throw new SummarizerError('too-small', this.model.provider);
  }

  /** Learns from a prompt that the model would not take. `careful` says that it was already cut to `chunk`. */
  refused(user: string, { promptTokens, window }: FaultFacts, careful: boolean): void {
    const sent = this.size(this.system + user);
    const before = this.room / this.ratio;
    if (window && window < this.window) this.window = window;
    if (promptTokens) this.ratio = Math.max(this.ratio, promptTokens / this.estimate(this.system + user));
    const learnt = this.room / this.ratio < before * 0.98;
    // Otherwise the tokenizer may be to blame, and a first chunk that is measured in bytes will show that.
    if (!learnt && (careful || this.calibrated)) {
      this.promptCap = Math.min(sent, this.promptRoom) * 0.7;
      this.window = Math.min(this.window, this.promptCap / 0.75);
    }
    if (promptTokens) this.calibrated = true;
  }

  /**
   * Learns from an answer. False if the model did not read all of the prompt, or had no room left to reply.
   * `recount` gives the server's count of another prompt.
   */
  async answered(
    user: string,
    { usage, finish }: Answer,
    recount: (user: string) => Promise<number | undefined>,
  ): Promise<boolean> {
    const first = !this.calibrated;
    this.calibrated = true;
    if (!usage || this.hosted || usage.input === this.placeholder) return true;
    const prompt = this.system + user;
    const ratio = usage.input / this.estimate(prompt);
    if (Math.abs(usage.input + (finish === 'cut-off' ? usage.output : 0) - this.model.window) <= 8) {
      this.ratio = Math.max(this.ratio * 1.25, ratio);
      return false;
    }
    // Some gateways report one figure whatever they are sent.
    const repeated = usage.input === this.last?.input && ratio > Math.max(this.last.ratio * 1.05, 1);
    this.last = { input: usage.input, ratio };
    if (repeated || usage.input > bytes(prompt) + 1000) {
      [this.placeholder, this.ratio] = [usage.input, 1];
      return true;
    }
    // A silent cut and a thrifty tokenizer look alike, but only the tokenizer counts more for a longer prompt.
    const exactRatio = usage.input / countTokens(prompt);
    if (usage.input >= LEAST_CREDIBLE_CUT && exactRatio < this.leastRatio * 0.97) {
      if (((await recount(user + PADDING)) ?? 0) < usage.input + 50) {
        this.promptCap = Math.min(usage.input, this.promptRoom * 0.9);
        return false;
      }
      this.leastRatio = exactRatio;
    }
    // A short prompt is mostly template, and says little about the text.
    if (first || this.size(prompt) > this.promptRoom / 2) this.ratio = Math.max(1, ratio);
    return true;
  }

  private estimate(text: string): number {
    return estimateTokens(text, PROVIDERS[this.model.provider].family);
  }
}
