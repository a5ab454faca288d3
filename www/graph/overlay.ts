// What lies over the graph: the selection, community numbers and as many names as have room.
import { type Box, type Mark, rectangle, shorten, text, textWidth } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import type { Graph } from '../state/engine.ts';
import type { Point } from '../ui/Viewport.tsx';
import { type Frame, onScreen, screenOf } from './camera.ts';
import { linkMarks, nodeMarks } from './marks.ts';
import { shortTitle } from './names.ts';
import { inkOf, isShown, type Look, type Scene, type Stroke } from './scene.ts';

/** A selected node or link, with what touches it. */
export interface Focus {
  chosen: number[];
  /** The chosen nodes, then their neighbours, strongest first. */
  nodes: number[];
  strokes: Stroke[];
}

const MOST_HIGHLIGHTED = 1500;
const MOST_BADGES = 60;
const MOST_KNOWN = 600;
/** A community with a hue of its own, or a name, is always numbered. Others must be this tall, in pixels. */
const BADGE_HEIGHT = 45;
/** Screen area for each name, in square pixels. */
const ROOM_PER_NAME = 17_000;

export function focusOf(scene: Scene, node: number | null, link: number | null, look: Look): Focus | null {
  const { links, community, x } = scene.graph;
  const { ink, against } = palette.value;
  const stroke = (link: number, colour: string, ink: number) => ({
    source: links.source[link],
    target: links.target[link],
    colour: links.sign[link] < 0 ? against : colour,
    ink,
    dashed: links.sign[link] < 0,
    link,
  });
  const placed = (node: number) => !Number.isNaN(x[node]);
  if (link !== null) {
    const ends = [links.source[link], links.target[link]];
    return ends.every(placed) ? { chosen: ends, nodes: ends, strokes: [stroke(link, ink, 2)] } : null;
  }
  if (node === null || !placed(node)) return null;
  const across = (link: number) => links.source[link] + links.target[link] - node;
  // Each kind of link has its own share, so that a hub's opposed links show too.
  const [own, opposed]: number[][] = [[], []];
  for (let at = 0; at < links.source.length; at++) {
    if (links.source[at] !== node && links.target[at] !== node) continue;
    const other = across(at);
    if (!placed(other) || (look.isolated !== null && community[other] !== look.isolated)) continue;
    const kind = links.sign[at] > 0 ? own : isShown(scene.graph, look, node, other) ? opposed : null;
    if (kind && kind.length < MOST_HIGHLIGHTED) kind.push(at);
  }
  const all = [...own, ...opposed].sort((a, b) => links.weight[b] - links.weight[a]);
  const weigh = inkOf(scene.graph, all, all.length);
  return {
    chosen: [node],
    nodes: [node, ...all.map(across)],
    strokes: all.map((at) => stroke(at, scene.colourOf(across(at)), weigh(at))),
  };
}

/** The nodes in the order in which they get names: larger communities get more, but less than in proportion. */
export function namingOrder({ nodes, graph }: Scene): number[] {
  const named = new Uint32Array(graph.communities.length + 1);
  const turn = new Float32Array(graph.community.length);
  for (const node of nodes) {
    const own = graph.community[node];
    turn[node] = ++named[own] / (graph.communities[own - 1]?.size ?? 1) ** 0.7;
  }
  // In a small graph the mavericks are as well known as the leaders, and take turns with them.
  const members = nodes.length <= MOST_KNOWN ? nodes.filter((node) => graph.community[node] > 0) : [];
  named.fill(0);
  for (const node of members.sort((a, b) => graph.fit[a] - graph.fit[b])) {
    const own = graph.community[node];
    turn[node] = Math.min(turn[node], ++named[own] / graph.communities[own - 1].size ** 0.7);
  }
  return nodes.toSorted((a, b) => turn[a] - turn[b]);
}

export interface Badge extends Point {
  community: number;
  bottom: number;
}

/** Where the larger communities' numbers go, in the layout: above their middles. */
export function badgesOf({ nodes, graph }: Scene): Badge[] {
  const badges = new Map<number, Badge>();
  for (const node of nodes) {
    const community = graph.community[node];
    if (community === 0 || community > MOST_BADGES) continue;
    const badge = badges.get(community) ?? { community, x: 0, y: Infinity, bottom: -Infinity };
    badge.x += graph.x[node] / graph.communities[community - 1].size;
    badge.y = Math.min(badge.y, graph.y[node]);
    badge.bottom = Math.max(badge.bottom, graph.y[node]);
    badges.set(community, badge);
  }
  return [...badges.values()].sort((a, b) => a.community - b.community);
}

/** Hands out room on the screen, first come, first served. */
function roomOn(frame: Frame) {
  const taken: Box[] = [];
  const overlap = (a: Box, b: Box) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  return {
    reserve: (box: Box) => taken.push(box),
    claim(box: Box) {
      const inside = onScreen(box, frame) && onScreen({ x: box.x + box.width, y: box.y + box.height }, frame);
      return inside && !taken.some((other) => overlap(box, other)) && taken.push(box) > 0;
    },
  };
}

function highlight(scene: Scene, frame: Frame, focus: Focus): Mark[] {
  const { paper, ink } = palette.value;
  const bold = {
    ...frame,
    linkWidth: 1.4,
    linkOpacity: focus.strokes.length > 60 ? 0.4 : 0.8,
    radius: Math.max(frame.radius, 3),
  };
  const rings = focus.chosen.flatMap((node) => {
    const { x, y } = screenOf(scene.graph, frame, node);
    return [x, y, bold.radius * scene.sizeOf(node) + 2.5];
  });
  return [
    { kind: 'path', d: rectangle({ x: 0, y: 0, ...frame }), fill: paper, opacity: 0.8 },
    ...linkMarks(scene, bold, focus.strokes),
    ...nodeMarks(scene, bold, focus.nodes),
    { kind: 'dots', points: rings, fill: ink },
    ...nodeMarks(scene, bold, focus.chosen),
  ];
}

const shortNames = new WeakMap<Graph, Map<number, { words: string; width: number }>>();

/** A node's name as drawn. Measuring text is slow, so it is done once. */
function shortName(graph: Graph, node: number) {
  const known = shortNames.get(graph) ?? new Map<number, { words: string; width: number }>();
  shortNames.set(graph, known);
  const words = known.get(node)?.words ?? shorten(graph.labels[node], 170, 11);
  const name = known.get(node) ?? { words, width: textWidth(words, 11) };
  known.set(node, name);
  return name;
}

/** Whether a box on the screen reaches into a community's disc. */
function touches(box: Box, { x, y, bottom }: Badge, { scale, origin }: Frame): boolean {
  const gap = (middle: number, start: number, length: number) =>
    Math.max(0, start - middle, middle - start - length);
  const across = gap(scale * x + origin.x, box.x, box.width);
  const down = gap((scale * (y + bottom)) / 2 + origin.y, box.y, box.height);
  return Math.hypot(across, down) < (scale * (bottom - y)) / 2;
}

/** As many names as have room, in `order`. None lies over another community among the `discs`. */
function nameMarks(
  scene: Scene,
  frame: Frame,
  focus: Focus | null,
  order: number[],
  discs: Badge[],
  { claim, reserve }: ReturnType<typeof roomOn>,
): Mark[] {
  const { graph } = scene;
  const { paper, ink } = palette.value;
  const marks: Mark[] = [];
  const inView = order.filter((node) => onScreen(screenOf(graph, frame, node), frame));
  const boxOf = (node: number): Box => {
    const { x, y } = screenOf(graph, frame, node);
    const radius = frame.radius * scene.sizeOf(node) + (focus?.chosen.includes(node) ? 4 : 0);
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  };
  const most = Math.max(10, (frame.width * frame.height) / ROOM_PER_NAME);
  // Among few nodes, names cover none of them, and may go above or below their own.
  const few = !focus && inView.length <= 2.5 * most;
  for (const node of few ? inView : []) reserve(boxOf(node));

  let left = few ? inView.length : most;
  for (const node of inView.slice(0, 8 * most)) {
    const bold = focus?.chosen.includes(node);
    const { words, width: plain } = shortName(graph, node);
    const width = bold ? textWidth(words, 13, true) : plain;
    const dot = boxOf(node);
    const at = screenOf(graph, frame, node);
    const centred = Math.max(2, Math.min(at.x - width / 2, frame.width - width - 2));
    const places = [
      { x: dot.x + dot.width + 3, y: at.y },
      { x: dot.x - width - 3, y: at.y },
      ...(few || bold
        ? [
            { x: centred, y: dot.y + dot.height + 8 },
            { x: centred, y: dot.y - 8 },
          ]
        : []),
    ];
    // In a crowd, a name keeps its distance from others and takes its node's room too.
    const place = places.find(({ x, y }) => {
      const start = Math.min(x, dot.x) - 3;
      const end = Math.max(x + width, dot.x + dot.width) + 3;
      const box = { x, y: y - 7, width, height: 14 };
      if (few) return claim(box);
      const strays = discs.some(
        (disc) => disc.community !== graph.nearest[node] && touches(box, disc, frame),
      );
      return !strays && claim({ x: start, y: y - 9, width: end - start, height: 18 });
    });
    if (!place) continue;
    if (!few) marks.push(...nodeMarks(scene, frame, [node]).map((own) => ({ ...own, stroke: ink })));
    marks.push(text(place.x, place.y, words, ink, { size: bold ? 13 : 11, bold, halo: paper }));
    if (--left <= 0) break;
  }
  return marks;
}

export function overlay(
  scene: Scene,
  frame: Frame,
  parts: { focus: Focus | null; order: number[]; badges: Badge[]; names: string[] },
): Mark[] {
  const { focus } = parts;
  const { paper, ink, hues } = palette.value;
  const room = roomOn(frame);
  const marks = focus ? highlight(scene, frame, focus) : [];

  const badges = focus ? [] : parts.badges;
  for (const badge of badges) {
    const given = parts.names[badge.community - 1];
    const name = given || shortTitle(scene.graph, badge.community);
    if (!given && badge.community > hues.length && frame.scale * (badge.bottom - badge.y) < BADGE_HEIGHT)
      continue;
    const words = shorten(name ? `${badge.community} · ${name}` : `${badge.community}`, 200);
    const half = textWidth(words, 13, true) / 2 + 3;
    const middle = frame.scale * badge.x + frame.origin.x;
    const x =
      middle < 0 || middle > frame.width ? middle : Math.max(half, Math.min(frame.width - half, middle));
    const y = frame.scale * badge.y + frame.origin.y - 1.5 * frame.radius - 11;
    if (room.claim({ x: x - half, y: y - 8, width: 2 * half, height: 16 })) {
      marks.push(text(x, y, words, ink, { size: 13, bold: true, anchor: 'middle', halo: paper }));
    }
  }

  return [...marks, ...nameMarks(scene, frame, focus, focus?.nodes ?? parts.order, badges, room)];
}
