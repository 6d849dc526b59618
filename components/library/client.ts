import type { libraryService } from '../../lib/library/service';
import { connect } from '../../lib/messaging/client';

export const library = connect<typeof libraryService>('library');
