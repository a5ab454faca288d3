// Stability under resampling, which takes a run of its own.
import type { Result } from '../state/engine.ts';
import { adjust, saved } from '../state/run.ts';
import { otherLayer, share } from '../ui/format.ts';

const RESAMPLES = 100;
/** Below this share, a community is called unstable. */
const TRUSTED = 0.7;

/** The fact of one community's, node's or link's stability, if that is known. */
export function stabilityOf(
  { graph }: Result,
  kind: 'communities' | 'nodes' | 'links',
  at: number,
): [string, string][] {
  const value = graph.stability?.[kind][at];
  return value === undefined || Number.isNaN(value) ? [] : [['Stability', share(value)]];
}

/** How a list of communities words one's stability. */
export function StabilityTag({ shown: { graph }, community }: { shown: Result; community: number }) {
  const value = graph.stability?.communities[community - 1];
  if (value === undefined) return null;
  return (
    <span class={value < TRUSTED ? 'doubt' : undefined}>
      {value < TRUSTED ? `Unstable: ${share(value)}` : `${share(value)} stable`}
    </span>
  );
}

/** What stability means or, until it is known, the button that finds it. */
export function StabilityNote({ shown: { summary, graph } }: { shown: Result }) {
  const { layer, resamples } = summary.settings;
  if (graph.stability) {
    return (
      <p class="muted">
        Stability is how often members stay together when the analysis is run again on {resamples} resamples
        of the {otherLayer(layer)}.
      </p>
    );
  }
  return saved.value ? null : (
    <button type="button" class="plain" onClick={() => adjust({ resamples: RESAMPLES })}>
      How stable? Test it on {RESAMPLES} resamples
    </button>
  );
}
