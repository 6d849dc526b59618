/** Of each notation that a computed colour can have: which number tells its lightness, and that number for a middle grey. */
const MIDDLE_GREY: [notation: RegExp, place: number, value: number][] = [
  [/^rgb/, 1, 132],
  [/^ok/, 0, 0.61],
  [/^l(ab|ch)/, 0, 55],
  [/^color\((xyz|\S+-linear)/, 1, 0.23],
  [/^color/, 1, 0.52],
];

/** Sites name their themes in many ways, but all write light text in a dark one. */
export function schemeBehind(textColour: string): 'light' | 'dark' {
  const numbers = textColour.match(/(?<=[( ])(none|[\d.e-]+)(?=[ ,)])/g) ?? [];
  const [, place, grey] = MIDDLE_GREY.find(([notation]) => notation.test(textColour)) ?? [];
  return Number(numbers[place ?? 0]) > (grey ?? Number.POSITIVE_INFINITY) ? 'dark' : 'light';
}
