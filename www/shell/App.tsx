import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { Awaited } from '../share/Awaited.tsx';
import { DataNotices } from '../share/Notices.tsx';
import { ShareDialog } from '../share/Share.tsx';
import { connect, type PageEngine } from '../state/engine.ts';
import { otherFile, result, saved, status } from '../state/run.ts';
import { tab } from '../state/view.ts';
import { Header } from './Header.tsx';
import { dragging, listenForFiles } from './intake.ts';
import { ProblemCard } from './ProblemCard.tsx';
import { Welcome } from './Welcome.tsx';
import { fileNeedsWork, Workspace } from './Workspace.tsx';
import '../styles/index.css';

function App() {
  const state = status.value;
  // Another file's result would mislead beside this one's progress. The Data tab shows the new file itself.
  const replacing = state === 'running' && otherFile.value && tab.value !== 'data';
  // `done` promises a drawn graph, so it waits for the paint.
  useEffect(() => {
    document.body.dataset.state = status.peek();
  });
  return (
    <>
      <Header />
      <main class={dragging.value ? 'dragging' : undefined}>
        <Awaited />
        <DataNotices />
        {state !== 'running' && <ProblemCard />}
        {(result.value && !replacing) || fileNeedsWork.value ? <Workspace /> : !saved.value && <Welcome />}
      </main>
      <ShareDialog />
    </>
  );
}

/** Puts the page on screen, working with `engine`. */
export function mount(engine: PageEngine): void {
  connect(engine);
  listenForFiles();
  status.subscribe((state) => {
    if (state === 'running') document.body.dataset.state = state;
  });
  render(<App />, document.getElementById('app') as HTMLElement);
}
