import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import { CheckView } from '../check/CheckView.tsx';
import { ExportView } from '../export/ExportView.tsx';
import { GraphView } from '../graph/GraphView.tsx';
import { HeatmapView } from '../heatmap/HeatmapView.tsx';
import { HowRead } from '../import/HowRead.tsx';
import { ImportView } from '../import/ImportView.tsx';
import { PredictionsView } from '../predictions/PredictionsView.tsx';
import { Controls } from '../settings/Controls.tsx';
import { Credit } from '../share/Notices.tsx';
import type { Result } from '../state/engine.ts';
import { job, problem, result, saved, status } from '../state/run.ts';
import { TABS, type Tab, tab } from '../state/view.ts';
import { TablesView } from '../tables/TablesView.tsx';
import { LinkCount, RunProgress } from './Progress.tsx';
import { Headline, RunFacts, SetAside } from './Summary.tsx';
import { Tabs } from './Tabs.tsx';

/** Whether the file itself must be settled first. It holds while the user's corrections are tried. */
export const fileNeedsWork = signal(false);
status.subscribe((state) => {
  if (state === 'running') return;
  const kind = job.value && problem.value?.kind;
  fileNeedsWork.value = kind === 'question' || (!result.value && (kind === 'input' || kind === 'setting'));
});

const VIEWS: Record<Exclude<Tab, 'data'>, ComponentType<{ shown: Result }>> = {
  graph: GraphView,
  heatmaps: HeatmapView,
  tables: TablesView,
  check: CheckView,
  predictions: PredictionsView,
  export: ExportView,
};

/** The views that `shown` can fill. A saved page lacks some. */
function tabsOf({ group_heatmaps, has_ratings }: Result): Tab[] {
  const lacking = {
    heatmaps: group_heatmaps?.quantities.length === 0,
    check: !has_ratings,
    predictions: !has_ratings,
    data: saved.value,
  };
  return (Object.keys(TABS) as Tab[]).filter((name) => !lacking[name as keyof typeof lacking]);
}

/** The outcome and its settings. A narrow screen keeps all but the outcome folded away. */
function Side({ shown }: { shown: Result }) {
  const [open, setOpen] = useState(false);
  return (
    <section class="side" aria-label="Outcome and settings">
      <Headline shown={shown} stale={status.value === 'running'} />
      <button type="button" class="unfold" aria-expanded={open} onClick={() => setOpen(!open)}>
        {saved.value ? 'Summary' : 'Settings'}
      </button>
      <SetAside />
      <div class="folded">
        {!saved.value && <Controls shown={shown} />}
        <RunFacts shown={shown} />
        <Credit />
      </div>
    </section>
  );
}

export function Workspace() {
  const shown = fileNeedsWork.value ? null : result.value;
  const names: Tab[] = shown ? tabsOf(shown) : ['data'];
  const current = names.includes(tab.value) ? tab.value : names[0];
  const View = current === 'data' ? null : VIEWS[current];
  const running = status.value === 'running';
  return (
    <div class={shown ? 'workspace' : 'workspace unsettled'}>
      {shown && <Side shown={shown} />}
      <div class="bar">
        {shown && <Tabs names={names} current={current} />}
        {!shown && <LinkCount />}
        <RunProgress />
        {shown && current !== 'data' && <HowRead receipt={shown.receipt} />}
      </div>
      <div
        id="view"
        key={current}
        class={`view ${current}`}
        {...(shown && { role: 'tabpanel', 'aria-labelledby': `tab-${current}` })}
        aria-busy={running && !!View}
      >
        {View && shown ? <View shown={shown} /> : <ImportView />}
      </div>
    </div>
  );
}
