// What was understood of the file, and the means to correct it.
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { engine, type Preview, type Receipt } from '../state/engine.ts';
import { useQuery } from '../state/query.ts';
import { job, status, type Task } from '../state/run.ts';
import { tab } from '../state/view.ts';
import { Facts, Radios, Refusal, Select } from '../ui/controls.tsx';
import { whole } from '../ui/format.ts';
import { Columns } from './Columns.tsx';
import { asked, corrections, pruneSigns, restart, undoCorrections } from './correct.ts';
import { Levels } from './Levels.tsx';
import { Names } from './Names.tsx';
import { Order } from './Order.tsx';
import { Rows } from './Rows.tsx';
import { Values } from './Values.tsx';
import './import.css';

function Account({ receipt }: { receipt: Receipt }) {
  const { rows, heading, blank, filtered, kept, missing, repeated, layout } = receipt;
  const counts: [string, number][] = [
    ['Rows', rows],
    ['Headings and notes', heading],
    ['Blank rows', blank],
    ['Filtered out', filtered],
    ['Ratings kept', kept],
    [layout === 'wide' ? 'Cells with no rating' : 'Missing', missing],
    ['Repeated', repeated],
  ];
  return (
    <section class="stack" aria-label="Receipt">
      <p>
        Read {layout === 'lists' ? layout : `a ${layout} table`} from {receipt.format}.
      </p>
      <Facts facts={counts.map(([name, count]) => [name, whole(count)])} />
      {receipt.notes.map((note) => (
        <p class="muted" key={note}>
          {note}
        </p>
      ))}
    </section>
  );
}

function Shape({ preview }: { preview: Preview }) {
  const { sheets, sheet, columns, layout } = preview;
  return (
    <div class="row ends">
      {sheets.length > 1 && (
        <Select
          label="Sheet or file"
          value={sheet ?? ''}
          options={[...(sheet ? [] : ['']), ...sheets].map((name) => [name, name || 'Choose one'])}
          onChange={(sheet) => restart({ sheet, layout: null, header: null, where: null })}
        />
      )}
      {columns.length > 0 && (
        <Radios
          quiet
          label="Layout"
          value={layout}
          options={[
            ['long', 'One rating to a row'],
            ['wide', 'Many ratings to a row'],
            ['lists', 'A list of items to a row'],
          ]}
          onChange={(layout) => restart({ layout })}
        />
      )}
    </div>
  );
}

/** The words that hold up the run, if they are on no known scale. */
function unorderedWords({ values, numeric, ordered, distinct, receipt, problem }: Preview): string[] | null {
  const words = values.filter((value) => !value.missing && value.merged === null).map((value) => value.text);
  const open = !numeric && !ordered && distinct <= 63 && words.length > 1 && !asked().categories;
  return open && status.value !== 'done' && (receipt || problem?.line) ? words : null;
}

/** The preview of the latest job or, while that is awaited, the last one of the same file. */
function usePreview(task: Task | null) {
  const inputs = [task?.file, JSON.stringify(asked())];
  // A preview reads the whole file, so a new result alone must not ask for it again.
  const reading = useMemo((): { answer?: Preview } => ({}), inputs);
  const query = useQuery(async () => {
    if (task) reading.answer ??= await engine.preview(task);
    return reading.answer;
  }, inputs);
  const last = useRef<{ file?: File; preview?: Preview }>({});
  if (reading.answer) last.current = { file: task?.file, preview: reading.answer };
  const preview = last.current.file === task?.file ? last.current.preview : undefined;
  return { query, preview, stale: !reading.answer };
}

export function ImportView() {
  const task = job.value;
  const { query, preview, stale } = usePreview(task);
  const refused = status.value === 'error';
  useEffect(() => {
    if (preview && !stale && refused) pruneSigns(preview);
  }, [preview, stale, refused]);
  if (!task) return null;
  const words = preview && unorderedWords(preview);
  return (
    <div class="page import" aria-busy={stale}>
      {words && (
        <div class="halves">
          <Order words={words} />
          <Values preview={preview} />
        </div>
      )}
      <div class="row spread">
        <h2>How {task.file.name} was read</h2>
        <div class="row">
          {corrections().length > 0 && (
            <button type="button" onClick={undoCorrections}>
              Undo all corrections
            </button>
          )}
          {status.value === 'done' && (
            <button
              type="button"
              class="primary"
              onClick={() => {
                tab.value = 'graph';
              }}
            >
              See the graph
            </button>
          )}
        </div>
      </div>
      <Refusal query={query} />
      {!preview && !query.problem && <p class="muted">Reading…</p>}
      {preview?.receipt && <Account receipt={preview.receipt} />}
      {preview && <Shape preview={preview} />}
      {preview && preview.columns.length > 0 && (
        <>
          <Columns preview={preview} />
          {!words && preview.layout !== 'lists' && (
            <div class="halves">
              {preview.values.length > 0 && <Values preview={preview} />}
              {preview.levels.length > 0 && <Levels preview={preview} />}
            </div>
          )}
          <div class="halves">
            <Rows preview={preview} />
            <Names task={task} />
          </div>
        </>
      )}
    </div>
  );
}
