// Paints a scene from front to back, a batch of links to each animation frame. Each batch goes behind
// what is already there, so a moving graph shows its strongest links and the rest fill in once it stops.
import { paint, show } from '../figure/paint.ts';
import type { Frame } from './camera.ts';
import { linkMarks, nodeMarks } from './marks.ts';
import type { Scene } from './scene.ts';

export interface Painter {
  /** How many links it can paint in one animation frame. */
  batch: number;
  /** Paints the nodes on a clear canvas, and returns a function that adds a range of the links. */
  begin(scene: Scene, frame: Frame): (from: number, to: number) => void;
  close?(): void;
}

/** For browsers without WebGL: the marks of the saved figure. */
export const plainPainter = (canvas: HTMLCanvasElement): Painter => ({
  batch: 2500,
  begin(scene, frame) {
    const pen = show(canvas, { ...frame, marks: nodeMarks(scene, frame, scene.nodes) });
    pen.globalCompositeOperation = 'destination-over';
    return (from, to) => paint(pen, linkMarks(scene, frame, scene.strokes.slice(from, to)).reverse());
  },
});

/** How long the graph must be still before the weaker links follow, in milliseconds. */
const STILL = 60;

/** Starts painting, and returns a function that stops it. `canvas` is marked busy until the last link. */
export function startPainting(
  canvas: HTMLCanvasElement,
  painter: Painter,
  scene: Scene,
  frame: Frame,
): () => void {
  const addLinks = painter.begin(scene, frame);
  let [painted, timer, request] = [0, 0, 0];
  function step() {
    const from = painted;
    painted = Math.min(from + painter.batch, scene.strokes.length);
    addLinks(from, painted);
    const more = painted < scene.strokes.length;
    canvas.setAttribute('aria-busy', String(more));
    // The timer lets input in between two frames.
    if (more) timer = window.setTimeout(next, from === 0 ? STILL : 0);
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
