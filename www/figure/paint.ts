// Marks on a 2D canvas: on screen, and for PNG files.
import {
  BASELINE,
  DASHES,
  DOT_OUTLINE,
  type Figure,
  font,
  HALO_WIDTH,
  type Mark,
  newCanvas,
  type Text,
} from './marks.ts';

/** Dots or lines between two chances to pause. */
const STRETCH = 500;

function paintText(pen: CanvasRenderingContext2D, mark: Text): void {
  pen.translate(mark.x, mark.y);
  pen.rotate(((mark.angle ?? 0) * Math.PI) / 180);
  pen.font = font(mark.size, mark.bold);
  pen.textAlign = mark.anchor === 'middle' ? 'center' : (mark.anchor ?? 'start');
  if (mark.halo) {
    pen.strokeStyle = mark.halo;
    pen.lineWidth = HALO_WIDTH;
    pen.strokeText(mark.text, 0, BASELINE * mark.size);
  }
  pen.fillText(mark.text, 0, BASELINE * mark.size);
}

/** Paints `marks`, and yields now and then so that a caller can pause. */
function* strokes(pen: CanvasRenderingContext2D, marks: Mark[]): Generator<void> {
  for (const mark of marks) {
    pen.save();
    pen.lineJoin = 'round';
    if ('opacity' in mark) pen.globalAlpha = mark.opacity ?? 1;
    if ('fill' in mark && mark.fill) pen.fillStyle = mark.fill;
    if ('stroke' in mark && mark.stroke) pen.strokeStyle = mark.stroke;
    switch (mark.kind) {
      case 'text':
        paintText(pen, mark);
        break;
      case 'path':
        pen.lineWidth = mark.width ?? 1;
        if (mark.fill) pen.fill(new Path2D(mark.d));
        if (mark.stroke) pen.stroke(new Path2D(mark.d));
        break;
      case 'dots':
        pen.lineWidth = DOT_OUTLINE;
        for (let at = 0; at < mark.points.length; at += 3) {
          pen.beginPath();
          pen.arc(mark.points[at], mark.points[at + 1], mark.points[at + 2], 0, 2 * Math.PI);
          pen.fill();
          if (mark.stroke) pen.stroke();
          if (at % (3 * STRETCH) === 0) yield;
        }
        break;
      case 'lines':
        pen.lineWidth = mark.width;
        if (mark.dashed) pen.setLineDash(DASHES);
        for (let at = 0; at < mark.ends.length; at += 4) {
          pen.beginPath();
          pen.moveTo(mark.ends[at], mark.ends[at + 1]);
          pen.lineTo(mark.ends[at + 2], mark.ends[at + 3]);
          pen.stroke();
          if (at % (4 * STRETCH) === 0) yield;
        }
        break;
      case 'image':
        pen.imageSmoothingEnabled = false;
        pen.drawImage(mark.pixels, mark.x, mark.y, mark.width, mark.height);
        break;
      case 'group':
        pen.translate(mark.x ?? 0, mark.y ?? 0);
        if (mark.clip) {
          pen.beginPath();
          pen.rect(mark.clip.x, mark.clip.y, mark.clip.width, mark.clip.height);
          pen.clip();
        }
        yield* strokes(pen, mark.marks);
    }
    pen.restore();
  }
}

export function paint(pen: CanvasRenderingContext2D, marks: Mark[]): void {
  for (const _ of strokes(pen, marks));
}

/** Device pixels to a CSS pixel. Past 2 the eye gains little, and painting costs much more. */
export const density = () => Math.min(devicePixelRatio, 2);

/** Replaces what `canvas` shows with `figure`, and returns the canvas's context. */
export function show(canvas: HTMLCanvasElement, { width, height, marks }: Figure): CanvasRenderingContext2D {
  canvas.width = Math.round(width * density());
  canvas.height = Math.round(height * density());
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.scale(density(), density());
  paint(pen, marks);
  return pen;
}

/** `figure` at 2,400 pixels wide or more, which fills a printed page at 300 dpi. The page stays responsive. */
export async function toPng({ width, height, marks }: Figure): Promise<Blob> {
  // Safari's canvas stops at 4096 x 4096 pixels on phones.
  const scale = Math.min(Math.max(3, 2400 / width), 4090 / Math.sqrt(width * height));
  const pen = newCanvas(Math.round(width * scale), Math.round(height * scale));
  pen.scale(scale, scale);
  let resumed = performance.now();
  for (const _ of strokes(pen, marks)) {
    // Reading a pixel makes the browser do the painting that it has put off.
    pen.getImageData(0, 0, 1, 1);
    if (performance.now() - resumed < 30) continue;
    await new Promise((resume) => setTimeout(resume));
    resumed = performance.now();
  }
  return new Promise((resolve, reject) =>
    pen.canvas.toBlob((png) =>
      png ? resolve(png) : reject(new Error('The picture is too large for this browser.')),
    ),
  );
}
