// Numbers and words as the page writes them.
import type { Layer } from '../state/engine.ts';

const grouped = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const whole = (value: number) => grouped.format(Math.round(value));

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${whole(count)} ${count === 1 ? one : many}`;

/** "item" or "user". */
export const noun = (layer: Layer) => layer.slice(0, -1);

export const otherLayer = (layer: Layer): Layer => (layer === 'items' ? 'users' : 'items');

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The number with the base-10 logarithm `log`, which may be far too small for a double. */
export function fromLog(log: number): string {
  if (log >= -3 || !Number.isFinite(log)) return rounded.format(10 ** log);
  const [mantissa, carry] = (10 ** (log - Math.floor(log))).toExponential(1).split('e');
  return `${mantissa}e${Math.floor(log) + Number(carry)}`;
}

/** Three significant digits, or every whole one. */
export function figure(value: number): string {
  if (value > 0 && value < 0.001) return fromLog(Math.log10(value));
  return Math.abs(value) >= 1000 ? whole(value) : rounded.format(value);
}

/** A number with its sign, to so many decimals or to three significant digits. */
export function signed(value: number, decimals?: number): string {
  const digits = decimals === undefined ? figure(Math.abs(value)) : Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : `${value < 0 ? '−' : '+'}${digits}`;
}

/** A share as a whole percentage. */
export const share = (value: number) => `${Math.round(100 * value)}%`;

/** A probability as a percentage, which reads 0% or 100% only when it is. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 1e-5) return '<0.001%';
  if (chance > 0.999 && chance < 1) return '>99.9%';
  return `${chance >= 0.01 ? +(100 * chance).toFixed(1) : +(100 * chance).toPrecision(2)}%`;
}
