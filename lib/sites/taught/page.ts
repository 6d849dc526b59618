import type { SitePage } from '../page-contract';

/** A site of which Respool knows only its recipe. */
export default { locate: () => undefined, layouts: [], insert: [] } satisfies SitePage;
