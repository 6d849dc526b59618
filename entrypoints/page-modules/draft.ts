export { gaugeDraft } from '../../lib/page/meter/draft';
