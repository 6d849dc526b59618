import { findLines, type LineQuery, lineStarts } from './find-lines';

let text = '';
let starts = [0];

// The text comes once, then any number of queries. A broken pattern is answered with null.
self.onmessage = ({ data }: MessageEvent<string | LineQuery>) => {
  if (typeof data === 'string') {
    text = data;
    starts = lineStarts(text);
    return;
  }
  try {
    self.postMessage(findLines(text, starts, data));
  } catch {
    self.postMessage(null);
  }
};
