import { askedHint } from '../handoff/asked-hint';
import { continuedHint } from '../handoff/continued';
import { inPlaceHint } from '../in-place/hint';
import { summaryHint } from '../summarizers/chat/hint';
import type { HintSource } from './hints';
import { adviceHint, planHint, switchHint, usageHint } from './usage-hints';

/** Most pressing first. */
export const HINT_SOURCES: HintSource[] = [
  continuedHint,
  askedHint,
  planHint,
  switchHint,
  inPlaceHint,
  summaryHint,
  usageHint,
  adviceHint,
];
