import { readRequest } from '../../lib/in-place/request';
import { rewrite } from '../../lib/in-place/rewrite';
import { markOf } from '../../lib/in-place/weight';
import { longChat } from '../replicas/kit/long-chat';
import type { Row } from '../support/report';

/** What a send computes in the page: reading the request, matching the plan and writing the shorter one. */
export default async function measure(): Promise<Row[]> {
  return [10, 1000, 10_000].map((count) => {
    const messages = longChat(count + 1);
    const body = JSON.stringify({ messages });
    const stages = [{ turns: count - 4, summarized: count - 4, text: 'A summary. '.repeat(300) }];
    const plan = {
      marks: messages.map(({ content }) => markOf(content)),
      stages,
      window: 8192,
      rate: 1,
      pins: [],
      trims: false,
    };
    const times = Array.from({ length: 15 }, () => {
      const start = performance.now();
      if (!rewrite(readRequest(body), plan).body) throw new Error('The request was not shortened');
      return performance.now() - start;
    });
    const median = times.sort((a, b) => a - b)[7];
    return {
      measure: `shortening a request of ${count} messages`,
      value: `${median.toFixed(1)} ms`,
      target: 'under 10 ms',
      met: median < 10,
    };
  });
}
