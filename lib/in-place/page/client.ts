import { connect } from '../../messaging/client';
import type { inPlaceService } from '../service';

export const inPlaceClient = connect<typeof inPlaceService>('in-place');
