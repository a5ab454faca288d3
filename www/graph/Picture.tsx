// The graph on screen: its camera, its two canvases and its caption.
import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Canvas, SaveFigure } from '../figure/Chart.tsx';
import { caption, legend } from '../figure/legend.ts';
import { stack } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import type { Result } from '../state/engine.ts';
import { communityName, givenNames, selectedLink, selectedNode, selectNode } from '../state/view.ts';
import { noun, plural, whole } from '../ui/format.ts';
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
  samePlaces,
  screenOf,
  strokeAt,
  zoomed,
} from './camera.ts';
import { linkMarks, nodeMarks } from './marks.ts';
import { badgesOf, focusOf, namingOrder, overlay } from './overlay.ts';
import { type Painter, plainPainter, startPainting } from './painter.ts';
import { buildScene, keysOf, type Look, type Scene } from './scene.ts';
import { webglPainter } from './webgl.ts';

/** Where the user has moved from which home. It is kept while other tabs are open. */
const moved = signal<{ home: Camera; camera: Camera } | null>(null);
let settled: { scene: Scene; isolated: number | null; home: Camera } | undefined;

/** The camera that takes in the scene. It stays put while the nodes do. */
function homeOf(scene: Scene, isolated: number | null): Camera {
  const fitted = around(scene.graph, scene.nodes);
  const holds = (home: Camera) => fitted.reach.x <= home.reach.x && fitted.reach.y <= home.reach.y;
  const stays = settled?.isolated === isolated && samePlaces(settled.scene.graph, scene.graph);
  settled = { scene, isolated, home: settled && stays && holds(settled.home) ? settled.home : fitted };
  return settled.home;
}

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

function describe({ summary, graph }: Result, scene: Scene, isolated: number | null): string {
  const { layer } = summary.settings;
  const [links, opposed] = scene.tallies;
  const strongest = links.drawn < links.of ? `the strongest ${whole(links.drawn)} of ` : '';
  const some = opposed && opposed.drawn < opposed.of ? `${whole(opposed.drawn)} of ` : '';
  const unlinked = isolated ? 0 : graph.ids.length - scene.nodes.length;
  return [
    `Showing ${plural(scene.nodes.length, noun(layer))} and ${strongest}${plural(links.of, 'link')}`,
    opposed ? `, with ${some}${plural(opposed.of, 'disagreement')}.` : '.',
    ' Larger dots have more links.',
    unlinked > 0 ? ` Not drawn: ${plural(unlinked, noun(layer))} with no link.` : '',
  ].join('');
}

export function Picture({ shown, look }: { shown: Result; look: Look }) {
  const { graph } = shown;
  const [surface, size] = useSize<HTMLDivElement>();
  const [hovered, setHovered] = useState<{ scene: Scene; node: number } | null>(null);

  const scene = useMemo(() => buildScene(graph, look), [graph, palette.value, ...Object.values(look)]);
  const { home, ...naming } = useMemo(
    () => ({
      home: homeOf(scene, look.isolated),
      order: namingOrder(scene),
      badges: look.attribute ? [] : badgesOf(scene),
    }),
    [scene],
  );
  const cameraNow = () => (moved.value?.home === home ? moved.value.camera : home);
  const moveTo = (camera: Camera) => {
    moved.value = { home, camera };
  };
  const frame = useMemo(() => frameOf(scene, cameraNow(), home, size), [scene, cameraNow(), size]);

  const [node, link, names] = [selectedNode.value, selectedLink.value, givenNames.value];
  const focus = useMemo(() => focusOf(scene, node, link, look.isolated), [scene, node, link]);
  const over = useMemo(
    () => ({ ...size, marks: overlay(scene, frame, { ...naming, focus, names }) }),
    [frame, focus, names],
  );
  useLayoutEffect(() => {
    const first = focus?.chosen[0];
    if (first === undefined || size.width === 0 || onScreen(screenOf(graph, frame, first), size)) return;
    moveTo({ ...cameraNow(), x: graph.x[first], y: graph.y[first] });
  }, [node, link, size]);

  const gestures: Gestures = {
    pan: (by) => moveTo(panned(cameraNow(), size, by)),
    zoom: (factor, about) => moveTo(zoomed(cameraNow(), size, factor, about)),
    reset: () => moveTo(home),
    hover(at) {
      const under = at ? nodeAt(scene, frame, at) : undefined;
      if (under !== hovered?.node) setHovered(under === undefined ? null : { scene, node: under });
    },
    tap(at: Point) {
      const under = nodeAt(scene, frame, at) ?? null;
      const crossed = under === null ? strokeAt(graph, (focus ?? scene).strokes, frame, at)?.link : null;
      if (typeof crossed === 'number') selectedLink.value = crossed;
      else selectNode(under);
    },
  };

  const description = describe(shown, scene, look.isolated);
  function figure() {
    const reused = !look.isolated && graph.communities.length > palette.value.hues.length;
    const colours = look.attribute
      ? `Colours show ${look.attribute.name}.`
      : `Colours show communities${reused ? ', and repeat among the smaller ones' : ''}.`;
    const marks = [
      ...linkMarks(scene, frame, scene.strokes),
      ...nodeMarks(scene, frame, scene.nodes),
      ...over.marks,
    ];
    return stack(
      { ...size, marks: [{ kind: 'group', clip: { x: 0, y: 0, ...size }, marks }] },
      legend(keysOf(graph, look), size.width),
      caption(`${colours} ${description} ${shown.summary.meaning}`, size.width),
    );
  }

  const pointed = hovered?.scene === scene ? hovered.node : null;
  return (
    <figure class="picture">
      <Viewport label="The graph of communities." surface={surface} on={gestures} pointing={pointed !== null}>
        {size.width > 0 && <Backdrop scene={scene} frame={frame} />}
        <Canvas figure={over} />
        {pointed !== null && (
          <Tooltip at={screenOf(graph, frame, pointed)} within={size}>
            <strong>{graph.labels[pointed]}</strong>
            <small>
              {communityName(graph.community[pointed])} · {plural(graph.degree[pointed], 'link')}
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
