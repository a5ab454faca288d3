import { communityColour, faint } from '../figure/palette.ts';
import type { Graph } from '../state/engine.ts';
import { selectNode } from '../state/view.ts';
import { Swatch } from '../ui/controls.tsx';
import { isInferred, isReversed } from './names.ts';

/** A node's name, with its dot as the graph draws it. It selects the node, unless `onClick` is given. */
export function NodeButton(props: { graph: Graph; node: number; onClick?(): void }) {
  const { graph, node, onClick = () => selectNode(node) } = props;
  const [reversed, inferred] = [isReversed(graph, node), isInferred(graph, node)];
  const colour = communityColour(graph.nearest[node]);
  return (
    <button type="button" class="plain" onClick={onClick}>
      <Swatch colour={inferred ? faint(colour) : colour} hollow={reversed} /> {graph.labels[node]}
      {reversed && <small> reversed</small>}
      {inferred && <small> inferred</small>}
    </button>
  );
}
