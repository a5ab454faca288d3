// From the layout's coordinates to the screen's, and back.
import type { Size } from '../figure/marks.ts';
import type { Graph } from '../state/engine.ts';
import type { Point } from '../ui/Viewport.tsx';
import type { Scene, Stroke } from './scene.ts';

/** A part of the layout, by its middle and its reach from there. The screen shows all of it. */
export interface Camera extends Point {
  reach: Point;
}

/** A scene as one camera and screen show it. A node lies at `scale * position + origin`. */
export interface Frame extends Size {
  scale: number;
  origin: Point;
  /** Of a typical node, in pixels. */
  radius: number;
  linkWidth: number;
  linkOpacity: number;
}

const MARGIN = 34;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** The camera that takes in `nodes`. */
export function around(graph: Graph, nodes: number[]): Camera {
  const [x, y] = [graph.x, graph.y].map((along) => {
    const low = nodes.reduce((least, node) => Math.min(least, along[node]), Infinity);
    const high = nodes.reduce((most, node) => Math.max(most, along[node]), -Infinity);
    return { middle: (low + high) / 2, reach: Math.max((high - low) / 2, 1e-3) };
  });
  return { x: x.middle, y: y.middle, reach: { x: x.reach, y: y.reach } };
}

const scaleOf = ({ reach }: Camera, { width, height }: Size) =>
  Math.min(Math.max(1, width / 2 - MARGIN) / reach.x, Math.max(1, height / 2 - MARGIN) / reach.y);

/** `home` is the camera that takes in the whole scene. */
export function frameOf(scene: Scene, camera: Camera, home: Camera, size: Size): Frame {
  const scale = scaleOf(camera, size);
  const zoom = Math.max(0.5, scale / scaleOf(home, size));
  const area = 4 * home.reach.x * home.reach.y * scaleOf(home, size) ** 2;
  const spacing = Math.sqrt(Math.max(area, (size.width * size.height) / 4) / scene.nodes.length);
  const crowding = scene.strokes.length / zoom;
  return {
    ...size,
    scale,
    origin: { x: size.width / 2 - scale * camera.x, y: size.height / 2 - scale * camera.y },
    radius: clamp(0.135 * spacing * zoom ** 0.6, 0.9, 6.5),
    linkWidth: crowding < 300 ? 1.5 : 1,
    linkOpacity: clamp(4.5 * crowding ** -0.4, 0.06, 0.6),
  };
}

export const screenOf = ({ x, y }: Graph, { scale, origin }: Frame, node: number): Point => ({
  x: scale * x[node] + origin.x,
  y: scale * y[node] + origin.y,
});

export const onScreen = ({ x, y }: Point, { width, height }: Size) =>
  x >= 0 && y >= 0 && x <= width && y <= height;

export function panned(camera: Camera, size: Size, by: Point): Camera {
  const scale = scaleOf(camera, size);
  return { ...camera, x: camera.x - by.x / scale, y: camera.y - by.y / scale };
}

/** Zoomed so that the point `about` stays where it is. */
export function zoomed(camera: Camera, size: Size, wanted: number, about?: Point): Camera {
  const reach = Math.max(camera.reach.x, camera.reach.y);
  const factor = reach / clamp(reach / wanted, 1e-3, 3);
  const offset = about ? { x: size.width / 2 - about.x, y: size.height / 2 - about.y } : { x: 0, y: 0 };
  const closer = {
    ...panned(camera, size, offset),
    reach: { x: camera.reach.x / factor, y: camera.reach.y / factor },
  };
  return panned(closer, size, { x: -offset.x, y: -offset.y });
}

/** The candidate with the least `gap`, if that is within a few pixels. */
function nearest<T>(candidates: T[], gap: (candidate: T) => number): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, 5];
  for (const candidate of candidates) {
    const own = gap(candidate);
    if (own < least) [best, least] = [candidate, own];
  }
  return best;
}

export const nodeAt = (scene: Scene, frame: Frame, at: Point) =>
  nearest(scene.nodes, (node) => {
    const { x, y } = screenOf(scene.graph, frame, node);
    return Math.sqrt((x - at.x) ** 2 + (y - at.y) ** 2) - frame.radius * scene.sizeOf(node);
  });

export const strokeAt = (graph: Graph, strokes: Stroke[], frame: Frame, at: Point) =>
  nearest(strokes, ({ source, target }) => {
    const [from, to] = [screenOf(graph, frame, source), screenOf(graph, frame, target)];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = clamp(((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy), 0, 1);
    return Math.hypot(from.x + along * dx - at.x, from.y + along * dy - at.y);
  });
