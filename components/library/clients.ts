import type { libraryService } from '../../lib/library/service';
import { connect } from '../../lib/messaging/client';
import type { settingsService } from '../../lib/store/settings-service';

export const library = connect<typeof libraryService>('library');
export const settings = connect<typeof settingsService>('settings');
