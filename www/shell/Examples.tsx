import { readCatalogue } from '../share/examples.ts';
import { openExample } from '../share/history.ts';
import { useQuery } from '../state/query.ts';

/** The host's data sets, each one click from its graph. */
export function Examples() {
  const { examples, offline } = useQuery(readCatalogue, []).value ?? {};
  if (!examples?.length) return null;
  return (
    <section class="examples" aria-labelledby="examples-title">
      <h3 id="examples-title">Or try an example</h3>
      <ul>
        {examples.map((example) => (
          <li key={example.id}>
            <button type="button" onClick={() => openExample(example.id)}>
              <strong>{example.title}</strong> {example.description}
            </button>
            <small>{example.credit}</small>
          </li>
        ))}
      </ul>
      {offline && <p class="muted">The site is out of reach, so this is its offline copy.</p>}
    </section>
  );
}
