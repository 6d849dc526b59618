import * as fc from 'fast-check';

const OTHERS = [undefined, null, true, -1, 1e300, '', ' ', '\ud800', [], [null], {}];

function pathsIn(value, path = []) {
  if (!value || typeof value !== 'object') return [];
  return Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

/** Copies of a JSON value in which one value, at any depth, is missing or of another kind. */
export function mutationsOf(sample) {
  return fc
    .tuple(fc.noBias(fc.constantFrom(...pathsIn(sample))), fc.noBias(fc.constantFrom(...OTHERS)))
    .map(([path, other]) => {
      const copy = structuredClone(sample);
      path.slice(0, -1).reduce((value, key) => value[key], copy)[path.at(-1)] = other;
      return JSON.parse(JSON.stringify(copy));
    });
}
