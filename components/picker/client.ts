import type { pickerService } from '../../lib/library/picker-service';
import { connect } from '../../lib/messaging/client';

export const picker = connect<typeof pickerService>('picker');
