import type { reviewService } from '../../lib/handoff/review/service';
import { connect } from '../../lib/messaging/client';

export const review = connect<typeof reviewService>('review');
