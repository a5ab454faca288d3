// The heatmap on screen: its window, its canvases and its caption.
import { batch } from '@preact/signals';
import { useMemo, useState } from 'preact/hooks';
import { Canvas, SaveFigure } from '../figure/Chart.tsx';
import { caption, legend, title } from '../figure/legend.ts';
import { stack } from '../figure/marks.ts';
import { palette } from '../figure/palette.ts';
import { communityKeys } from '../graph/colouring.ts';
import { isReversed } from '../graph/names.ts';
import { engine, type Layer, type Result } from '../state/engine.ts';
import { lens, WHOLE } from '../state/lens.ts';
import { useQuery } from '../state/query.ts';
import { givenNames, selectedNode, selectNode } from '../state/view.ts';
import { Refusal } from '../ui/controls.tsx';
import { otherLayer, percent, plural, whole } from '../ui/format.ts';
import { useSize } from '../ui/size.ts';
import { type Gestures, type Point, Tooltip, Viewport } from '../ui/Viewport.tsx';
import { Block, Cell } from './Cell.tsx';
import { heatmapFigure, keyFigure, type Look } from './figure.ts';
import { fetchTile, type Subject, type Tile } from './tile.ts';
import { otherNode } from './view.ts';
import { carry, middleOf, panned, plotOf, wholePlaces, windowOf, zoomed } from './window.ts';

function describe(
  { summary, graph, has_ratings }: Result,
  { kind, places, names, values, colouring: { range } }: Tile,
): string {
  const part = (count: number, of: number, one: string) =>
    `${count < of ? `${whole(count)} of ` : ''}${plural(of, one)}`;
  const merged = !has_ratings || values.length < places.width * places.height;
  const floor = range?.log ? ` The darkest colour means ${percent(range.low)} or less.` : '';
  const reversed =
    names[summary.settings.layer].all && graph.pole.some((_, node) => isReversed(graph, node))
      ? ' (−) marks one that is reversed.'
      : '';
  return `${kind.about}${floor} Showing ${part(places.height, summary.items, 'item')} and ${part(places.width, summary.users, 'user')}${merged ? ', averaged over blocks of cells' : ''}.${reversed}`;
}

/** Marks these nodes and no others. That of the graph's layer is selected there too. */
export function mark({ summary: { settings } }: Result, nodes: Partial<Record<Layer, number>>): void {
  batch(() => {
    selectNode(nodes[settings.layer] ?? null);
    otherNode.value = nodes[otherLayer(settings.layer)] ?? null;
  });
}

export function Plot(props: { shown: Result; subject: Subject; namesUsers: boolean }) {
  const { shown, subject, namesUsers } = props;
  const { kind, axes } = subject;
  const { layer } = shown.summary.settings;
  const other = otherLayer(layer);
  const [surface, size] = useSize<HTMLDivElement>();
  const [pointed, setPointed] = useState<Point | null>(null);
  const table = { width: axes.users.nodes.length, height: axes.items.nodes.length };
  const plot = plotOf(size, axes.nameWidth, namesUsers);
  const window = windowOf(lens.value, table, plot);
  const places = wholePlaces(window);

  const query = useQuery(
    () => (size.width > 0 ? fetchTile(shown, subject, places, plot) : null),
    [kind.key, axes, subject.whole, size, namesUsers, palette.value, ...Object.values(places)],
  );
  // The last tile moves with the view until the next one comes.
  const tile = query.latest;

  // Without the ratings, the users' axis does not say who is where.
  const placed = (axis: Layer) => shown.has_ratings || axis === 'items';
  const [own, across] = [placed(layer) ? selectedNode.value : null, placed(other) ? otherNode.value : null];
  const partner = useQuery(() => (across === null ? null : engine.names(other, [across])), [across])
    .value?.[0];
  const marked = useMemo(() => {
    const marked: Look['marked'] = {};
    if (own !== null)
      marked[layer] = { place: axes[layer].nodes.indexOf(own), label: shown.graph.labels[own] };
    if (partner) marked[other] = { place: axes[other].nodes.indexOf(partner.node), label: partner.label };
    return marked;
  }, [own, partner, axes]);

  const cells = useMemo(
    () => tile && heatmapFigure(tile, { window, plot, marked, namesUsers }, size),
    [tile, lens.value, size, marked, namesUsers, givenNames.value],
  );
  const key = useMemo(() => tile && keyFigure(tile, plot, size.width), [tile, size]);

  function cellAt(at: Point) {
    if (at.x < plot.x || at.y < plot.y || at.x >= plot.x + plot.width || at.y >= plot.y + plot.height)
      return null;
    const { x, y } = carry(at, plot, window);
    return { items: axes.items.nodes[Math.floor(y)], users: axes.users.nodes[Math.floor(x)] };
  }
  /** Where keys and buttons zoom: on the marked nodes, if they are in view. */
  function centre(): Point {
    const along = (place: number | undefined, from: number, count: number) =>
      place !== undefined && place + 0.5 >= from && place + 0.5 <= from + count
        ? place + 0.5
        : from + count / 2;
    const { x, y, width, height } = windowOf(lens.value, table, plot);
    const place = { x: along(marked.users?.place, x, width), y: along(marked.items?.place, y, height) };
    return carry(place, { x, y, width, height }, plot);
  }
  const gestures: Gestures = {
    pan(by) {
      lens.value = panned(lens.value, table, plot, by);
    },
    zoom(factor, about = centre()) {
      lens.value = zoomed(lens.value, table, plot, factor, about);
    },
    reset() {
      lens.value = WHOLE;
    },
    hover: setPointed,
    tap(at) {
      setPointed(at);
      if (placed(layer)) mark(shown, { [layer]: cellAt(at)?.[layer] });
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
            {shown.has_ratings ? (
              <Cell shown={shown} item={cell.items} user={cell.users} />
            ) : (
              tile && <Block tile={tile} place={carry(pointed, plot, window)} />
            )}
          </Tooltip>
        )}
      </Viewport>
      <figcaption>
        <span>
          {tile && describe(shown, tile)}
          {partner && ` Marked: ${partner.label}.`}
        </span>
        {tile && key && cells && (
          <SaveFigure
            name="heatmap"
            figure={() =>
              stack(
                title(tile.kind.title, size.width),
                key,
                cells,
                legend(tile.axes.order === 'community' ? communityKeys(shown.graph) : [], size.width),
                caption(describe(shown, tile), size.width),
              )
            }
          />
        )}
      </figcaption>
    </figure>
  );
}
