import { expect, test } from 'vitest';
import { schemeBehind } from '../../lib/page/meter/scheme';

test.each([
  ['rgb(13, 13, 13)', 'rgb(236, 236, 236)'],
  ['rgba(0, 0, 0, 0.87)', 'rgba(255, 255, 255, 0.87)'],
  ['oklch(0.21 0.034 264.665)', 'oklch(0.985 0 none)'],
  ['oklab(0.3 -0.001 -0.02 / 0.9)', 'oklab(0.9 -1.2e-7 0)'],
  ['lab(8.1 0.8 -12.2)', 'lab(96.5 0 0)'],
  ['lch(20 3 270)', 'lch(90 3 270)'],
  ['color(display-p3 0.11 0.12 0.14)', 'color(display-p3 0.93 0.93 0.94)'],
  ['color(srgb 0.4 0.4 0.4)', 'color(srgb-linear 0.4 0.4 0.4)'],
  ['color(xyz-d65 0.01 0.01 0.01)', 'color(xyz-d65 0.4 0.4 0.4)'],
])('text in %s stands on a light theme, and in %s on a dark one', (dark, light) => {
  expect([schemeBehind(dark), schemeBehind(light)]).toEqual(['light', 'dark']);
});
