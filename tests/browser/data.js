// Seeded rating files with a known truth.

/** A generator of numbers in [0, 1) that gives the same ones on every run. */
export function random(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * A long CSV of 1-to-5 ratings. User `u` and item `i` belong to groups `u % groups` and `i % groups`, and
 * users rate and like their own group's items far more than the rest.
 */
export function planted({
  users = 300,
  items = 45,
  groups = 3,
  seed = 1,
  user = (u) => `person-${u}`,
  item = (i) => `film-${i}`,
} = {}) {
  const next = random(seed);
  const rows = ['user,item,rating'];
  for (let u = 0; u < users; u++) {
    for (let i = 0; i < items; i++) {
      const own = u % groups === i % groups;
      if (next() > (own ? 0.6 : 0.1)) continue;
      rows.push(`${quote(user(u))},${quote(item(i))},${(own ? 3 : 1) + Math.floor(next() * 3)}`);
    }
  }
  return `${rows.join('\n')}\n`;
}

/**
 * A full table of 1-to-5 answers. Question `q` measures trait `q % traits`, and the first of each trait is
 * worded in reverse.
 */
export function survey({ people = 400, traits = 3, each = 5, seed = 1 } = {}) {
  const next = random(seed);
  const rows = ['user,item,rating'];
  for (let person = 0; person < people; person++) {
    const scores = Array.from({ length: traits }, () => 3 * (next() - 0.5));
    for (let q = 0; q < traits * each; q++) {
      const answer = 3 + (q < traits ? -1 : 1) * scores[q % traits] + 2.5 * (next() - 0.5);
      rows.push(`person-${person},question-${q},${Math.max(1, Math.min(5, Math.round(answer)))}`);
    }
  }
  return `${rows.join('\n')}\n`;
}

/** `text` as one CSV field. */
export const quote = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
