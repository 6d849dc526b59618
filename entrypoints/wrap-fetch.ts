import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { wrapFetch } from '../lib/in-place/page/wrap-fetch';

/** For the page's own world, on apps that send the whole history. `lib/sites/access.ts` registers it. */
export default defineUnlistedScript({ globalName: false, main: wrapFetch });
