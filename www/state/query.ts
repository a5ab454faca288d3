// Asking the engine about the result on show, from a component.
import { useEffect, useRef, useState } from 'preact/hooks';
import { isAbort, type Problem, type Result, toProblem } from './engine.ts';
import { errand, result } from './run.ts';

export interface Query<T> {
  /** The answer to the present question. */
  value?: T;
  /** `value` or, while that is awaited, the last answer about the same result. */
  latest?: T;
  problem?: Problem;
  retry(): void;
}

interface Answer<T> {
  key: unknown[];
  about: Result | null;
  value?: T;
  problem?: Problem;
}

/** A question that was only waiting behind a cancelled errand is asked again. */
async function answerTo<T>(ask: () => Promise<T> | null, wanted: () => boolean): Promise<T | null> {
  const behind = errand.value !== null;
  try {
    return await ask();
  } catch (error) {
    if (behind && isAbort(error) && wanted()) return ask();
    throw error;
  }
}

/**
 * The answer to `ask()`, asked again when the result or `inputs` change. One question is out at a time,
 * so a drag or fast typing builds no queue. `ask` may return null to ask nothing.
 */
export function useQuery<T>(ask: () => Promise<T> | null, inputs: unknown[]): Query<T> {
  const [tries, setTries] = useState(0);
  const [answer, setAnswer] = useState<Answer<T> | null>(null);
  const queue = useRef(Promise.resolve());
  const about = result.value;
  const key = [about, tries, ...inputs];

  useEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      if (!wanted) return;
      try {
        setAnswer({ key, about, value: (await answerTo(ask, () => wanted)) ?? undefined });
      } catch (error) {
        setAnswer({ key, about, problem: toProblem(isAbort(error) ? 'This was cancelled.' : error) });
      }
    });
    return () => {
      wanted = false;
    };
  }, key);

  const fresh = answer?.key.every((input, at) => Object.is(input, key[at])) ? answer : null;
  return {
    value: fresh?.value,
    latest: answer?.about === about ? answer.value : undefined,
    problem: fresh?.problem,
    retry: () => setTries(tries + 1),
  };
}
