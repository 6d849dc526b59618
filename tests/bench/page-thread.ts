/** Measures a page's main thread in processor time, which other work on the machine disturbs little. */

/** A DevTools session, Playwright's or Puppeteer's. */
interface Session {
  send(method, parameters?): Promise<unknown>;
  on(event, listener): unknown;
  off(event, listener): unknown;
  once(event, listener): unknown;
}

export function middle(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The 95% confidence interval of a median, by ranks. */
export function middleRange(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const outside = Math.max(0, Math.round(sorted.length / 2 - 0.98 * Math.sqrt(sorted.length)) - 1);
  return [sorted[outside], sorted.at(-1 - outside)];
}

async function metric(session: Session, name: string): Promise<number> {
  const { metrics } = await session.send('Performance.getMetrics');
  return metrics.find((entry) => entry.name === name).value;
}

export async function watchThread(session: Session) {
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
}

/** Milliseconds that the thread has worked since the page began. */
export async function threadTime(session: Session): Promise<number> {
  return (await metric(session, 'TaskDuration')) * 1000;
}

/** Megabytes that survive a collection, in the page's world and the extension's together. */
export async function heap(session: Session): Promise<number> {
  for (let pass = 0; pass < 2; pass++) await session.send('HeapProfiler.collectGarbage');
  return (await session.send('Runtime.getHeapUsage')).usedSize / 1e6;
}

/** When each stack sample of one profile was taken, and whether an extension's code was on the stack. */
function samplesOf(profile, events): { at: number; ours: boolean }[] {
  const nodes = new Map();
  const samples = [];
  let at = profile.args.data.startTime;
  for (const { name, id, pid, args } of events) {
    if (name !== 'ProfileChunk' || id !== profile.id || pid !== profile.pid) continue;
    const { cpuProfile = {}, timeDeltas } = args.data;
    for (const { id, parent, callFrame } of cpuProfile.nodes ?? []) {
      nodes.set(id, nodes.get(parent) || callFrame.url?.startsWith('chrome-extension:'));
    }
    for (const [index, node] of (cpuProfile.samples ?? []).entries()) {
      at += timeDeltas[index];
      samples.push({ at, ours: nodes.get(node) });
    }
  }
  return samples;
}

export interface Share {
  /** Milliseconds in the extension's code, and in whatever that called or had to compile. */
  ours: number;
  longestTask: number;
}

/** Traces `action`, and gives an extension's share of the thread of the page at `origin`. */
export async function extensionShare(session: Session, origin: string, action: () => Promise<unknown>): Promise<Share> {
  const events = [];
  const collect = ({ value }) => events.push(...value);
  const includedCategories = [
    '__metadata',
    'devtools.timeline',
    'disabled-by-default-devtools.timeline',
    'disabled-by-default-v8.cpu_profiler',
  ];
  session.on('Tracing.dataCollected', collect);
  await session.send('Tracing.start', { traceConfig: { includedCategories, excludedCategories: ['*'] } });
  await action();
  const complete = new Promise((resolve) => session.once('Tracing.tracingComplete', resolve));
  await session.send('Tracing.end');
  await complete;
  session.off('Tracing.dataCollected', collect);

  const frames = events.flatMap(({ name, args }) =>
    name === 'TracingStartedInBrowser' ? args.data.frames : name === 'FrameCommittedInBrowser' ? [args.data] : [],
  );
  const { processId } = frames.findLast(({ url }) => url.startsWith(origin));
  const profile = events.find(({ name, pid }) => name === 'Profile' && pid === processId);
  // A thread that runs no script starts no profile.
  const samples = profile ? samplesOf(profile, events) : [];
  const main = events.find(({ pid, args }) => pid === processId && args?.name === 'CrRendererMain');
  const own = events.filter(({ pid, tid, dur }) => pid === processId && tid === main.tid && dur);
  const calls = own.filter(
    ({ name, args }) =>
      ['EvaluateScript', 'FunctionCall'].includes(name) && args.data?.url?.startsWith('chrome-extension:'),
  );

  // Samples see promise callbacks, which the timeline does not name; the timeline sees compiling and very short calls.
  const costs = own
    .filter(({ name }) => name === 'RunTask')
    .map(({ ts, dur, tdur = 0 }) => {
      const inside = (at: number, start: number, length: number) => at >= start && at <= start + length;
      const named = calls.filter((call) => inside(call.ts, ts, dur));
      const namedTime = named.reduce((sum, call) => sum + (call.tdur ?? 0), 0);
      const others = samples.filter(
        ({ at }) => inside(at, ts, dur) && !named.some((call) => inside(at, call.ts, call.dur)),
      );
      const share = others.filter(({ ours }) => ours).length / (others.length || 1);
      return (Math.min(namedTime, tdur) + Math.max(0, tdur - namedTime) * share) / 1000;
    });
  return { ours: costs.reduce((sum, cost) => sum + cost, 0), longestTask: Math.max(0, ...costs) };
}
