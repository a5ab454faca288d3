// Paints a scene from front to back, nodes and then links, a batch to each animation frame. Each batch goes behind
// what is already there, so a moving graph shows its strongest links and the rest fill in once it stops.
import { paint, show } from '../figure/paint.ts';
import type { Frame } from './camera.ts';
import { linkMarks, nodeMarks } from './marks.ts';
import type { Scene } from './scene.ts';

type Range = (from: number, to: number) => void;

export interface Painter {
  /** How many links it can paint in one animation frame. */
  batch: number;
  /** Clears the canvas, and returns the functions that add a range of the nodes or of the links. */
  begin(scene: Scene, frame: Frame): { nodes: Range; links: Range };
  close?(): void;
}

/** For browsers without WebGL: the marks of the saved figure. */
export const plainPainter = (canvas: HTMLCanvasElement): Painter => ({
  batch: 2500,
  begin(scene, frame) {
    const pen = show(canvas, { ...frame, marks: [] });
    pen.globalCompositeOperation = 'destination-over';
    return {
      nodes: (from, to) => paint(pen, nodeMarks(scene, frame, scene.nodes.slice(from, to)).reverse()),
      links: (from, to) => paint(pen, linkMarks(scene, frame, scene.strokes.slice(from, to)).reverse()),
    };
  },
});

/** A batch has this many nodes for each link, as a dot covers fewer pixels than a line. */
const NODES_PER_LINK = 6;

/** How long the graph must be still before the weaker links follow, in milliseconds. */
const STILL = 60;

/** Starts painting, and returns a function that stops it. `canvas` is marked busy until the last link. */
export function startPainting(
  canvas: HTMLCanvasElement,
  painter: Painter,
  scene: Scene,
  frame: Frame,
): () => void {
  const add = painter.begin(scene, frame);
  let [nodes, links, timer, request] = [0, 0, 0, 0];
  function step() {
    const [firstNode, firstLink] = [nodes, links];
    nodes = Math.min(nodes + NODES_PER_LINK * painter.batch, scene.nodes.length);
    if (nodes === scene.nodes.length) links = Math.min(links + painter.batch, scene.strokes.length);
    add.nodes(firstNode, nodes);
    add.links(firstLink, links);
    const more = nodes < scene.nodes.length || links < scene.strokes.length;
    canvas.setAttribute('aria-busy', String(more));
    // The timer lets input in between two frames.
    if (more) timer = window.setTimeout(next, firstNode === 0 ? STILL : 0);
  }
  function next() {
    request = requestAnimationFrame(step);
  }
  step();
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(request);
  };
}
