import { scaleLinear } from 'd3-scale';
import { polyline } from '../figure/marks.ts';
import type { Graph } from '../state/engine.ts';
import { figure, plural } from '../ui/format.ts';
import { Slider } from './Slider.tsx';

const STOPS = [1e-6, 1e-5, 1e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];
const [WIDTH, HEIGHT] = [220, 32];

/** The number of links against alpha, along the slider's own scale, as far as alpha has been tested. */
function Curve({ curve, stops, at }: { curve: Graph['curve']; stops: number[]; at: number }) {
  const known = curve.filter(({ alpha }) => alpha >= stops[0] && alpha <= stops[stops.length - 1]);
  const last = known.at(-1);
  if (!last?.links) return null;
  const x = scaleLinear(
    stops.map(Math.log),
    stops.map((_, stop) => (WIDTH * stop) / (stops.length - 1)),
  );
  const y = scaleLinear([0, last.links], [HEIGHT, 4]);
  const points = known.map(({ alpha, links }) => [x(Math.log(alpha)), y(links)]);
  const here = known.find(({ alpha }) => alpha === stops[at]);
  const words = known
    .filter(({ alpha }) => stops.includes(alpha))
    .map(({ alpha, links }) => `${plural(links, 'link')} at ${figure(alpha)}`);
  return (
    <svg
      class="curve"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Links against alpha: ${words.join(', ')}`}
    >
      <path class="area" d={`${polyline(points)}V${HEIGHT}H${points[0][0]}z`} />
      <path d={polyline(points)} />
      {here && <circle cx={x(Math.log(here.alpha))} cy={y(here.links)} r="3" />}
    </svg>
  );
}

export function Alpha(props: { value: number; curve: Graph['curve']; onChange(alpha: number): void }) {
  return (
    <Slider
      label="False links allowed (alpha)"
      value={props.value}
      stops={STOPS}
      ends={['Stricter', 'Looser']}
      note={(stop) => {
        const known = props.curve.find(({ alpha }) => alpha === stop);
        return known ? plural(known.links, 'link') : 'Not tested yet';
      }}
      onChange={props.onChange}
      above={(stops, at) => <Curve curve={props.curve} stops={stops} at={at} />}
    />
  );
}
