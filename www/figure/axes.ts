// The frame of an x-y chart.
import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3-scale';
import { figure } from '../ui/format.ts';
import { type Box, type Mark, type Size, text, textWidth } from './marks.ts';
import { palette } from './palette.ts';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  label: string;
  domain: [number, number];
  log?: boolean;
  /** Whether only whole numbers make sense. */
  counts?: boolean;
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export function tickLabel(value: number): string {
  if (value > 0 && value < 0.001) return value.toExponential(1).replace('.0', '');
  return Math.abs(value) >= 10_000 ? compact.format(value) : figure(value);
}

export function scaleOf({ domain: [low, high], log }: Omit<Axis, 'label'>): Scale {
  if (log) return scaleLog().domain(low < high ? [low, high] : [low / 2, low * 2]);
  return scaleLinear().domain([low, low < high ? high : low + 1]);
}

/** Round values along an axis, about `count` of them. */
export function ticksOf(axis: Omit<Axis, 'label'>, count: number): number[] {
  const scale = scaleOf(axis);
  let ticks = scale.ticks(count);
  if (axis.log && ticks.length > count) {
    const leading = (digits: RegExp) => ticks.filter((tick) => digits.test(tick.toExponential(0)));
    ticks = leading(/^[125]/).length <= count + 1 ? leading(/^[125]/) : leading(/^1/);
    const every = Math.ceil(ticks.length / (count + 2));
    ticks = ticks.filter((_, at) => at % every === 0);
  }
  return axis.counts ? ticks.filter(Number.isInteger) : ticks;
}

/** Grid, ticks and axis names within `size`, with the scales and the box that they leave for the data. */
export function axes(size: Size, across: Axis, up: Axis): { x: Scale; y: Scale; box: Box; marks: Mark[] } {
  const { ink, muted, grid, neutral } = palette.value;
  const [top, bottom, right] = [8, size.height - 38, size.width - 14];
  const yTicks = ticksOf(up, Math.max(2, Math.round((bottom - top) / 50)));
  const left = 28 + Math.max(0, ...yTicks.map((tick) => textWidth(tickLabel(tick), 11)));
  const xTicks = ticksOf(across, Math.max(2, Math.round((right - left) / 65)));
  const x = scaleOf(across).range([left, right]);
  const y = scaleOf(up).range([bottom, top]);
  const marks: Mark[] = [
    { kind: 'path', d: yTicks.map((tick) => `M${left} ${y(tick)}H${right}`).join(''), stroke: grid },
    {
      kind: 'path',
      d: `M${left} ${top}V${bottom}H${right}${xTicks.map((tick) => `M${x(tick)} ${bottom}v4`).join('')}`,
      stroke: neutral,
    },
    ...xTicks.map((tick) =>
      text(x(tick), bottom + 13, tickLabel(tick), muted, { size: 11, anchor: 'middle' }),
    ),
    ...yTicks.map((tick) => text(left - 5, y(tick), tickLabel(tick), muted, { size: 11, anchor: 'end' })),
    text((left + right) / 2, bottom + 29, across.label, ink, { anchor: 'middle' }),
    text(10, (top + bottom) / 2, up.label, ink, { anchor: 'middle', angle: -90 }),
  ];
  return { x, y, box: { x: left, y: top, width: right - left, height: bottom - top }, marks };
}
