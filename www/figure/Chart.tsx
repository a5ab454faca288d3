// A figure on screen, and the buttons that save it.
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { SaveButton } from '../ui/files.tsx';
import { useSize } from '../ui/size.ts';
import { type Figure, rectangle } from './marks.ts';
import { show, toPng } from './paint.ts';
import { palette } from './palette.ts';
import { toSvg } from './svg.ts';

const MARGIN = 12;

/** `figure` with a margin, on the page's own background. */
function onPaper(figure: Figure): Figure {
  const size = { width: figure.width + 2 * MARGIN, height: figure.height + 2 * MARGIN };
  return {
    ...size,
    marks: [
      { kind: 'path', d: rectangle({ x: 0, y: 0, ...size }), fill: palette.value.paper },
      { kind: 'group', x: MARGIN, y: MARGIN, marks: figure.marks },
    ],
  };
}

/** `name` is the file's, in words. */
export function SaveFigure({ name, figure }: { name: string; figure(): Figure }) {
  return (
    <span class="save-figure">
      Save as
      {Object.entries({ SVG: toSvg, PNG: toPng }).map(([format, write]) => (
        <SaveButton
          key={format}
          class="plain"
          label={`Save the ${name} as ${format}`}
          make={async () =>
            new File([await write(onPaper(figure()))], `${name.replaceAll(' ', '-')}.${format.toLowerCase()}`)
          }
        >
          {format}
        </SaveButton>
      ))}
    </span>
  );
}

/** A figure on screen. Without a `label`, something around it says what it shows. */
export function Canvas({ figure, label }: { figure: Figure; label?: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    show(canvas.current as HTMLCanvasElement, figure);
  }, [figure]);
  return (
    <canvas
      ref={canvas}
      role={label ? 'img' : undefined}
      aria-label={label}
      style={{ height: `${figure.height}px` }}
    />
  );
}

/** What `draw` makes of the width available. It is drawn again when `inputs` change. */
export function Chart(props: {
  name: string;
  description: string;
  draw(width: number): Figure;
  inputs: unknown[];
}) {
  const [holder, { width }] = useSize<HTMLElement>();
  const figure = useMemo(
    () => (width > 0 ? props.draw(width) : null),
    [width, palette.value, ...props.inputs],
  );
  return (
    <figure class="chart" ref={holder}>
      {figure && <Canvas figure={figure} label={props.description} />}
      {figure && <SaveFigure name={props.name} figure={() => figure} />}
    </figure>
  );
}
