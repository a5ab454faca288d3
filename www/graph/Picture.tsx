// The graph on screen: its camera, its two canvases and its caption.
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Canvas, SaveFigure } from '../figure/Chart.tsx';
import { caption, colourBar, legend } from '../figure/legend.ts';
import { stack } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import type { Result } from '../state/engine.ts';
import { givenNames, selectedLink, selectedNode, selectNode } from '../state/view.ts';
import { Swatch } from '../ui/controls.tsx';
import { capital, noun, plural, whole } from '../ui/format.ts';
import { useSize } from '../ui/size.ts';
import { type Gestures, type Point, Tooltip, Viewport } from '../ui/Viewport.tsx';
import {
  around,
  type Camera,
  type Frame,
  frameOf,
  nodeAt,
  onScreen,
  panned,
  screenOf,
  strokeAt,
  zoomed,
} from './camera.ts';
import { opposedNoun } from './links.ts';
import { linkMarks, nodeMarks } from './marks.ts';
import { isInferred, isReversed, standingOf } from './names.ts';
import { badgesOf, focusOf, namingOrder, overlay } from './overlay.ts';
import { type Painter, plainPainter, startPainting } from './painter.ts';
import { buildScene, type Look, type Scene } from './scene.ts';
import { moved } from './view.ts';
import { webglPainter } from './webgl.ts';

/** The canvas of nodes and links. It falls back to plain drawing if WebGL is missing or is lost. */
function Backdrop({ scene, frame }: { scene: Scene; frame: Frame }) {
  const [plain, setPlain] = useState(false);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter | null>(null);
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const fallBack = () => setPlain(true);
    painter.current = plain ? plainPainter(element) : webglPainter(element);
    if (!painter.current) fallBack();
    element.addEventListener('webglcontextlost', fallBack);
    return () => {
      element.removeEventListener('webglcontextlost', fallBack);
      painter.current?.close?.();
    };
  }, [plain]);
  useLayoutEffect(() => {
    if (painter.current && canvas.current)
      return startPainting(canvas.current, painter.current, scene, frame);
  }, [plain, scene, frame]);
  return <canvas key={plain} ref={canvas} data-testid="graph" data-painter={plain ? '2d' : 'webgl'} />;
}

const BAR_WIDTH = 440;
const NO_ROOM = { width: 0, height: 0 };

function AttributeLegend({ scene, name, width }: { scene: Scene; name: string; width: number }) {
  const { bar, keys, note } = scene;
  const drawn = useMemo(() => bar && { ...colourBar(bar, Math.min(BAR_WIDTH, width)), width }, [bar, width]);
  return (
    <div class="legend">
      {drawn && width > 0 && <Canvas figure={drawn} label={`The colour bar of ${name}.`} />}
      {keys.length > 0 && (
        <ul class="keys" aria-label={`Colours of ${name}`}>
          {keys.map(({ label, colour }) => (
            <li key={label}>
              <Swatch colour={colour} /> {label}
            </li>
          ))}
        </ul>
      )}
      {note && <small>{note}</small>}
    </div>
  );
}

const hasReversed = ({ nodes, graph }: Scene) => nodes.some((node) => isReversed(graph, node));

function describe({ summary, graph }: Result, scene: Scene, isolated: number | null): string {
  const one = noun(summary.settings.layer);
  const [links, opposed] = scene.tallies;
  const strongest = ({ drawn, of }: typeof links) => (drawn < of ? `the strongest ${whole(drawn)} of ` : '');
  const inferred = scene.nodes.filter((node) => isInferred(graph, node)).length;
  const unlinked = isolated ? 0 : graph.ids.length - scene.nodes.length;
  return [
    `Showing ${plural(scene.nodes.length, one)} and ${strongest(links)}${plural(links.of, 'link')}`,
    opposed.of > 0 ? `, with ${strongest(opposed)}${plural(opposed.of, opposedNoun(summary))} in red.` : '.',
    ` Larger dots have more links${summary.method === 'paper' ? '' : ', and heavier lines more evidence'}.`,
    hasReversed(scene) ? ' Hollow dots are reversed: they run against the rest of their topic.' : '',
    inferred > 0 ? ` Faint dots are ${plural(inferred, one)} with no link, whose community is inferred.` : '',
    unlinked > 0 ? ` Not drawn: ${plural(unlinked, one)} with no link.` : '',
  ].join('');
}

export function Picture({ shown, look }: { shown: Result; look: Look }) {
  const { graph } = shown;
  const [surface, room] = useSize<HTMLDivElement>();
  // Building a large scene and first painting it would together block the page, so the paint is a new task.
  const [mounted, setMounted] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(setMounted, 0, true);
    return () => clearTimeout(timer);
  }, []);
  const size = mounted ? room : NO_ROOM;
  const [hovered, setHovered] = useState<{ scene: Scene; node: number } | null>(null);

  const scene = useMemo(
    () => buildScene(shown, look),
    [graph, palette.value, givenNames.value, ...Object.values(look)],
  );
  const { home, ...naming } = useMemo(
    () => ({
      home: around(graph, scene.nodes),
      order: namingOrder(scene),
      badges: look.attribute ? [] : badgesOf(scene),
    }),
    [scene],
  );
  const [node, link, names] = [selectedNode.value, selectedLink.value, givenNames.value];
  const focus = useMemo(() => focusOf(scene, node, link, look), [scene, node, link]);
  const chosen = focus?.chosen[0] ?? null;

  /** Where the user left the camera, unless a node that they have chosen since would be out of sight. */
  function cameraNow(): Camera {
    if (!moved.value || moved.value.isolated !== look.isolated) return home;
    const { camera, focus } = moved.value;
    if (chosen === null || chosen === focus) return camera;
    const seen = onScreen(screenOf(graph, frameOf(scene, camera, home, size), chosen), size);
    return seen ? camera : { ...camera, x: graph.x[chosen], y: graph.y[chosen] };
  }
  const moveTo = (camera: Camera) => {
    moved.value = camera === home ? null : { camera, isolated: look.isolated, focus: chosen };
  };
  const frame = useMemo(() => frameOf(scene, cameraNow(), home, size), [scene, moved.value, chosen, size]);
  const over = useMemo(
    () => ({ ...size, marks: overlay(scene, frame, { ...naming, focus, names }) }),
    [frame, focus, names],
  );

  const gestures: Gestures = {
    pan: (by) => moveTo(panned(cameraNow(), size, by)),
    zoom: (factor, about) => moveTo(zoomed(cameraNow(), size, factor, about)),
    reset: () => moveTo(home),
    hover(at) {
      const under = at ? nodeAt(scene, frame, at) : undefined;
      if (under !== hovered?.node) setHovered(under === undefined ? null : { scene, node: under });
    },
    tap(at: Point) {
      moveTo(cameraNow());
      const under = nodeAt(scene, frame, at) ?? null;
      const crossed = under === null ? strokeAt(graph, (focus ?? scene).strokes, frame, at)?.link : null;
      if (typeof crossed === 'number') selectedLink.value = crossed;
      else selectNode(under);
    },
  };

  const description = describe(shown, scene, look.isolated);
  function figure() {
    const colours = `Colours show ${look.attribute?.name ?? 'communities'}. ${scene.note ?? ''}`.trim();
    const { against, muted } = palette.value;
    const keys = [...scene.keys];
    if (scene.tallies[1].drawn > 0)
      keys.push({ label: capital(opposedNoun(shown.summary)), colour: against, line: true });
    if (hasReversed(scene)) keys.push({ label: 'Reversed', colour: muted, hollow: true });
    const marks = [
      ...linkMarks(scene, frame, scene.strokes),
      ...nodeMarks(scene, frame, scene.nodes),
      ...over.marks,
    ];
    return stack(
      { ...size, marks: [{ kind: 'group', clip: { x: 0, y: 0, ...size }, marks }] },
      ...(scene.bar ? [colourBar(scene.bar, Math.min(BAR_WIDTH, size.width))] : []),
      legend(keys, size.width),
      caption(`${colours} ${description} ${shown.summary.meaning}`, size.width),
    );
  }

  const pointed = hovered?.scene === scene ? hovered.node : null;
  return (
    <figure class="picture">
      {look.attribute && <AttributeLegend scene={scene} name={look.attribute.name} width={size.width} />}
      <Viewport label="The graph of communities." surface={surface} on={gestures} pointing={pointed !== null}>
        {size.width > 0 && <Backdrop scene={scene} frame={frame} />}
        <Canvas figure={over} />
        {pointed !== null && (
          <Tooltip at={screenOf(graph, frame, pointed)} within={size}>
            <strong>{graph.labels[pointed]}</strong>
            <small>
              {standingOf(graph, pointed)} · {plural(graph.degree[pointed], 'link')}
            </small>
          </Tooltip>
        )}
      </Viewport>
      <figcaption>
        <span>{description}</span>
        <SaveFigure name="graph" figure={figure} />
      </figcaption>
    </figure>
  );
}
