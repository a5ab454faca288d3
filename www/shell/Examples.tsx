import { fetchExample, listExamples } from '../share/examples.ts';
import { useQuery } from '../state/query.ts';
import { run } from '../state/run.ts';

/** The host's data sets, each one click from its graph. */
export function Examples() {
  const examples = useQuery(listExamples, []).value;
  if (!examples?.length) return null;
  return (
    <section class="examples" aria-labelledby="examples-title">
      <h3 id="examples-title">Or try an example</h3>
      <ul>
        {examples.map((example) => (
          <li key={example.id}>
            <button
              type="button"
              onClick={() =>
                run(fetchExample(example).then((job) => ({ ...job, origin: { example: example.id } })))
              }
            >
              <strong>{example.title}</strong> {example.description}
            </button>
            <small>{example.credit}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}
