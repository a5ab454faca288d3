// The graph's nodes and links as marks: for saved figures, highlights, and screens without WebGL.
import { HOLE, type Mark } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import { type Frame, screenOf } from './camera.ts';
import { isReversed } from './names.ts';
import type { Scene, Stroke } from './scene.ts';

/** Nodes smaller than this have no outline, which would hide their colour. */
export const OUTLINED_RADIUS = 2;

/** `things`, gathered by their keys. */
function gathered<T>(things: T[], keyOf: (thing: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return [...groups.values()];
}

/** Nodes at the reversed pole of their topic are hollow. */
export function nodeMarks(scene: Scene, frame: Frame, nodes: number[]): Mark[] {
  const { paper } = palette.value;
  const stroke = frame.radius >= OUTLINED_RADIUS ? paper : undefined;
  const circles = (group: number[], scale: number) =>
    group.flatMap((node) => {
      const { x, y } = screenOf(scene.graph, frame, node);
      return [x, y, scale * frame.radius * scene.sizeOf(node)];
    });
  const marks = gathered(nodes.toReversed(), scene.colourOf).map(
    (group): Mark => ({ kind: 'dots', points: circles(group, 1), fill: scene.colourOf(group[0]), stroke }),
  );
  const reversed = nodes.filter((node) => isReversed(scene.graph, node));
  return reversed.length > 0
    ? [...marks, { kind: 'dots', points: circles(reversed, HOLE), fill: paper }]
    : marks;
}

/** What a link's ink does to the frame's width and opacity: a heavy link gains in both, and a light one fades. */
export const weighted = (ink: number) => ({
  width: Math.max(1, ink ** 0.6),
  opacity: Math.min(ink, ink ** 0.4),
});

export function linkMarks({ graph }: Scene, frame: Frame, strokes: Stroke[]): Mark[] {
  const groups = gathered(strokes, ({ colour, ink }) => colour + ink);
  // Links between communities go behind those within one, and lighter links behind heavier.
  const { between, against } = palette.value;
  const behind = ([{ colour }]: Stroke[]) => Number(colour === between || colour === against);
  groups.sort((a, b) => behind(b) - behind(a) || a[0].ink - b[0].ink);
  return groups.map((group) => ({
    kind: 'lines',
    ends: group.flatMap(({ source, target }) => {
      const [from, to] = [screenOf(graph, frame, source), screenOf(graph, frame, target)];
      return [from.x, from.y, to.x, to.y];
    }),
    stroke: group[0].colour,
    dashed: group[0].dashed,
    width: frame.linkWidth * weighted(group[0].ink).width,
    opacity: Math.min(1, frame.linkOpacity * weighted(group[0].ink).opacity),
  }));
}
