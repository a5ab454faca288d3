// The colours of figures. Hues are Okabe and Ito's, which colour-blind readers can tell apart, with two of Tol's.
import { computed } from '@preact/signals';
import { interpolateViridis } from 'd3-scale-chromatic';
import type { Summary } from '../state/engine.ts';
import { dark } from '../state/theme.ts';

const LIGHT = {
  paper: '#ffffff',
  ink: '#1b2028',
  muted: '#59626f',
  grid: '#e8ebef',
  neutral: '#9aa3af',
  /** Links between communities. */
  between: '#b9c0ca',
  /** Disagreement links. */
  against: '#e5737a',
  hues: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#332288', '#d9c826', '#882255'],
  /** From far below what was expected to far above: Brewer's brown to teal. */
  residuals: ['#7f4909', '#d8b365', '#f3f3f0', '#5ab4ac', '#01594f'],
};

const DARK: typeof LIGHT = {
  paper: '#14171c',
  ink: '#e6e9ee',
  muted: '#a1aab7',
  grid: '#272c35',
  neutral: '#6f7886',
  between: '#4d5664',
  against: '#b8475a',
  hues: ['#2b8bd0', '#e69f00', '#00ad7f', '#d98cb7', '#8fd3f7', '#e2690f', '#7a62d8', '#f0e442', '#b03a72'],
  residuals: ['#f5c16c', '#8f6420', '#23272e', '#1f7f78', '#7fe6d8'],
};

export type Palette = typeof LIGHT;

export const palette = computed(() => (dark.value ? DARK : LIGHT));

/** Hues repeat among the smaller communities, whose numbers tell them apart. */
export function communityColour(community: number): string {
  const { hues, neutral } = palette.value;
  return community > 0 ? hues[(community - 1) % hues.length] : neutral;
}

/** The colour of a place on an ordered scale, from 0 to 1. It stops short of the end that the paper would hide. */
export const scaleColour = (place: number) =>
  interpolateViridis((dark.value ? 0.2 : 0) + (dark.value ? 0.8 : 0.95) * place);

/** A colour for each level: a ramp if they are ordered, or too many for the hues. */
export function levelColours(levels: number, ordered: boolean): string[] {
  const { hues } = palette.value;
  if (levels === 1 || (!ordered && levels <= hues.length)) return hues.slice(0, levels);
  return Array.from({ length: levels }, (_, level) => scaleColour(level / (levels - 1)));
}

/** Red, green and blue, from 0 to 255, of a colour written #rrggbb. */
export const channels = (colour: string) =>
  [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** The colour that lies `share` of the way from one to another. */
export function mix(from: string, to: string, share: number): string {
  const ends = channels(to);
  const mixed = channels(from).map((start, at) => Math.round(start + share * (ends[at] - start)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The colour at `place`, from 0 to 1, along evenly spaced `stops`. */
function along(stops: string[], place: number): string {
  const stop = Math.min(stops.length - 2, Math.floor(place * (stops.length - 1)));
  return mix(stops[stop], stops[stop + 1], place * (stops.length - 1) - stop);
}

/** Zero, at 0.5, fades into the paper. */
export const residualColour = (place: number) => along(palette.value.residuals, place);

/** For dots, so zero, at 0.5, stands out from the paper. */
export const signedColour = (place: number) =>
  along(['#1f5fbf', '#6fb1e4', '#e3d9a6', '#f08a5d', '#c4202c'], place);

const SHADES = 256;

/** A table of `colour` from 0 to 1. */
export const ramp = (colour: (place: number) => string) =>
  Array.from({ length: SHADES }, (_, shade) => colour(shade / (SHADES - 1)));

/** The position of `place` in a `ramp`. */
export const shadeOf = (place: number) => Math.round((SHADES - 1) * Math.max(0, Math.min(1, place)));

/** Black or white, whichever reads better on `ground`. */
export function inkOn(ground: string): string {
  const [red, green, blue] = channels(ground);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? '#000000' : '#ffffff';
}

/** A colour for each level that shows its sign, stronger toward the ends of the scale, if it has both signs. */
export function answerColours({ levels, positive, negative, ordered }: Summary): string[] {
  if (positive.length === 0 || negative.length === 0) return levelColours(levels.length, ordered);
  const { neutral, paper } = palette.value;
  const unsigned = levels.filter((level) => !positive.includes(level) && !negative.includes(level));
  return levels.map((level) => {
    if (unsigned.includes(level))
      return mix(neutral, paper, 0.5 - (0.7 * unsigned.indexOf(level)) / unsigned.length);
    const [side, sign] = positive.includes(level) ? [positive, 1] : [negative.toReversed(), -1];
    return residualColour(0.5 + sign * (0.12 + (0.38 * (side.indexOf(level) + 1)) / (side.length + 1)));
  });
}

/** A node's colour when its community is only inferred. */
export const faint = (colour: string) => mix(colour, palette.value.paper, 0.6);
