// The graph's nodes and links as marks: for saved figures, highlights, and screens without WebGL.
import type { Mark } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import { type Frame, screenOf } from './camera.ts';
import type { Scene, Stroke } from './scene.ts';

/** Nodes smaller than this have no outline, which would hide their colour. */
export const OUTLINED_RADIUS = 2;

/** The numbers of `things`, gathered by colour. */
function byColour<T>(things: T[], colourOf: (thing: T) => string, numbersOf: (thing: T) => number[]) {
  const groups = new Map<string, number[]>();
  for (const thing of things) {
    const colour = colourOf(thing);
    if (!groups.has(colour)) groups.set(colour, []);
    groups.get(colour)?.push(...numbersOf(thing));
  }
  return [...groups];
}

export function nodeMarks(scene: Scene, frame: Frame, nodes: number[]): Mark[] {
  const stroke = frame.radius >= OUTLINED_RADIUS ? palette.value.paper : undefined;
  return byColour(nodes.toReversed(), scene.colourOf, (node) => {
    const { x, y } = screenOf(scene.graph, frame, node);
    return [x, y, frame.radius * scene.sizeOf(node)];
  }).map(([fill, points]) => ({ kind: 'dots', points, fill, stroke }));
}

export function linkMarks({ graph }: Scene, frame: Frame, strokes: Stroke[]): Mark[] {
  const groups = byColour(
    strokes,
    ({ colour }) => colour,
    ({ source, target }) => {
      const [from, to] = [screenOf(graph, frame, source), screenOf(graph, frame, target)];
      return [from.x, from.y, to.x, to.y];
    },
  );
  // Links between communities go behind those within one.
  const { between, against } = palette.value;
  const behind = (colour: string) => Number(colour === between || colour === against);
  groups.sort(([a], [b]) => behind(b) - behind(a));
  return groups.map(([stroke, ends]) => ({
    kind: 'lines',
    ends,
    stroke,
    width: frame.linkWidth,
    opacity: frame.linkOpacity,
  }));
}
