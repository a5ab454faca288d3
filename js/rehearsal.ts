// A made-up file to analyse while the user looks for theirs.
//
// Browsers run WebAssembly unoptimised until it has been busy for a while. After this, the first real
// analysis finds the inner loops already optimised.

export function rehearsalFile(users: number): Uint8Array {
  const rows = ['user,item,rating'];
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
  for (let user = 0; user < users; user++) {
    for (let item = 0; item < 1000; item++) {
      const chance = (user % 5 === item % 5 ? 10_000 : 2500) / ((user + 50) * (item + 50));
      if (random() < chance) rows.push(`${user},${item},${1 + Math.floor(5 * random())}`);
    }
  }
  return new TextEncoder().encode(rows.join('\n'));
}
