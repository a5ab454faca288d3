// The heatmap on screen: its window, its canvases and its caption.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Canvas, SaveFigure } from '../figure/Chart.tsx';
import { caption, title } from '../figure/legend.ts';
import { stack } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import type { Result } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { selectedNode, selectNode } from '../state/view.ts';
import { Refusal } from '../ui/controls.tsx';
import { percent, plural, whole } from '../ui/format.ts';
import { useSize } from '../ui/size.ts';
import { type Gestures, type Point, Tooltip, Viewport } from '../ui/Viewport.tsx';
import { Cell } from './Cell.tsx';
import { heatmapFigure, keyFigure } from './figure.ts';
import type { Kind } from './kinds.ts';
import { type Axes, fetchTile, type Tile } from './tile.ts';
import { carry, middleOf, panned, plotOf, WHOLE, wholePlaces, windowOf, zoomed } from './window.ts';

function describe({ summary }: Result, { kind, places, pixels, colouring: { range } }: Tile): string {
  const part = (count: number, of: number, one: string) =>
    `${count < of ? `${whole(count)} of ` : ''}${plural(of, one)}`;
  const merged = pixels.width * pixels.height < places.width * places.height;
  const floor = range?.log ? ` The darkest colour means ${percent(range.low)} or less.` : '';
  return `${kind.about}${floor} Showing ${part(places.height, summary.items, 'item')} and ${part(places.width, summary.users, 'user')}${merged ? ', with several cells to a dot' : ''}.`;
}

export function Plot({ shown, kind, axes }: { shown: Result; kind: Kind; axes: Axes }) {
  const { layer } = shown.summary.settings;
  const [surface, size] = useSize<HTMLDivElement>();
  const [lens, setLens] = useState(WHOLE);
  const [pointed, setPointed] = useState<Point | null>(null);
  const table = { width: axes.users.length, height: axes.items.length };
  const plot = plotOf(size, axes.nameWidth);
  const window = windowOf(lens, table, plot);
  const places = wholePlaces(window);

  const query = useQuery(
    () => (size.width > 0 ? fetchTile(shown, kind, axes, places, plot) : null),
    [kind.key, axes, size, palette.value, ...Object.values(places)],
  );
  // The last tile moves with the view until the next one comes.
  const tile = query.latest;

  const node = selectedNode.value;
  const selected = useMemo(
    () => (node === null ? null : { place: axes[layer].indexOf(node), label: shown.graph.labels[node] }),
    [node, axes],
  );
  useLayoutEffect(() => {
    const [along, span] = layer === 'items' ? (['y', 'height'] as const) : (['x', 'width'] as const);
    if (selected && (selected.place < places[along] || selected.place >= places[along] + places[span])) {
      setLens({ ...lens, [along]: selected.place + 0.5 });
    }
  }, [selected]);

  const cells = useMemo(
    () => tile && heatmapFigure(tile, { window, layer, selected, has_ratings: shown.has_ratings }, size),
    [tile, lens, size, selected],
  );
  const key = useMemo(() => tile && keyFigure(tile, size.width), [tile, size]);

  function cellAt(at: Point) {
    if (at.x < plot.x || at.y < plot.y || at.x >= plot.x + plot.width || at.y >= plot.y + plot.height)
      return null;
    const { x, y } = carry(at, plot, window);
    return { items: axes.items[Math.floor(y)], users: axes.users[Math.floor(x)] };
  }
  const gestures: Gestures = {
    pan: (by) => setLens((now) => panned(now, table, plot, by)),
    zoom: (factor, about) => setLens((now) => zoomed(now, table, plot, factor, about)),
    reset: () => setLens(WHOLE),
    hover: setPointed,
    tap(at) {
      setPointed(at);
      selectNode(cellAt(at)?.[layer] ?? null);
    },
    afterKey: () => setPointed(middleOf(plot)),
  };

  const cell = pointed && cellAt(pointed);
  return (
    <figure class="picture" aria-busy={!query.value && !query.problem}>
      <Refusal query={query} />
      {key && <Canvas figure={key} label={`The colours of “${tile?.kind.title}”.`} />}
      <Viewport label={`A heatmap: ${kind.title}.`} surface={surface} on={gestures}>
        {cells && <Canvas figure={cells} />}
        {pointed && cell && (
          <Tooltip at={pointed} within={size}>
            <Cell shown={shown} item={cell.items} user={cell.users} />
          </Tooltip>
        )}
      </Viewport>
      <figcaption>
        <span>{tile && describe(shown, tile)}</span>
        {tile && key && cells && (
          <SaveFigure
            name="heatmap"
            figure={() =>
              stack(
                title(tile.kind.title, size.width),
                key,
                cells,
                caption(describe(shown, tile), size.width),
              )
            }
          />
        )}
      </figcaption>
    </figure>
  );
}
