// Putting levels in order.
import { useState } from 'preact/hooks';
import { Table } from '../ui/controls.tsx';
import { correct } from './correct.ts';

/** Buttons that move one of `names` a place up or down. */
export function Moves({ names, at, onMove }: { names: string[]; at: number; onMove(order: string[]): void }) {
  const move = (by: number) => (
    <button
      type="button"
      class="icon"
      aria-label={`Move ${names[at]} ${by < 0 ? 'up' : 'down'}`}
      disabled={names[at + by] === undefined}
      onClick={() => {
        const order = [...names];
        [order[at], order[at + by]] = [order[at + by], order[at]];
        onMove(order);
      }}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={by < 0 ? 'm4 10 4-4 4 4' : 'm4 6 4 4 4-4'} />
      </svg>
    </button>
  );
  return (
    <td class="moves">
      {move(-1)}
      {move(1)}
    </td>
  );
}

/** Words on an unknown scale. Nothing is run until their order is whole. */
export function Order({ words }: { words: string[] }) {
  const [moved, setMoved] = useState<string[]>([]);
  const order = [...new Set([...moved, ...words])].filter((word) => words.includes(word));
  return (
    <section class="stack">
      <h3>Put the answers in order, lowest first</h3>
      <Table label="Levels" columns={['Answer', 'Order']}>
        {order.map((word, at) => (
          <tr key={word}>
            <th scope="row">{word}</th>
            <Moves names={order} at={at} onMove={setMoved} />
          </tr>
        ))}
      </Table>
      <div class="row">
        <button type="button" class="primary" onClick={() => correct({ order, categories: null })}>
          Use this order
        </button>
        <span class="muted">Set an answer such as “Don’t know” to count as no rating.</span>
      </div>
    </section>
  );
}
