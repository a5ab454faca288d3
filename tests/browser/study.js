// A small study with a known truth, which the tests of the views share.
import { planted } from './data.js';
import { choose, download, file, open, settle } from './harness.js';

export const GENRES = ['Comedy', 'Horror', 'Western'];
export const ratingsText = planted();
export const titleOf = (item) => item.replace('film-', 'Title ');
/** The planted group of an id or a title. */
export const groupOf = (name) => Number(name.match(/\d+/)[0]) % GENRES.length;

/** The rows of a CSV with no quoted field, as objects. */
export function rowsOf(csv) {
  const [header, ...rows] = String(csv)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}

export const ratings = rowsOf(ratingsText);
export const items = [...new Set(ratings.map(({ item }) => item))];
export const fansOf = (id) =>
  ratings.filter(({ item, rating }) => item === id && rating >= 3).map(({ user }) => user);

const titles = [
  'item,title,genre',
  ...items.map((item) => `${item},${titleOf(item)},${GENRES[groupOf(item)]}`),
].join('\n');

/** Opens the page, and analyses `files`. */
export async function analyse(t, files, options) {
  const page = await open(t, options);
  await choose(page, ...files);
  await settle(page);
  return page;
}

/** The page, showing the study with its titles. */
export const study = (t, options) =>
  analyse(t, [file('ratings.csv', ratingsText), file('titles.csv', titles)], options);

/** Chooses the radio buttons with these names in turn, and waits for each result. */
export async function pick(page, ...names) {
  for (const name of names) {
    await page.getByRole('radio', { name }).check();
    await settle(page);
  }
}

export const details = (page) => page.getByRole('region', { name: 'Details' });

/** The names in the list called `list`. */
export async function listed(page, list) {
  const names = page.getByRole('list', { name: list, exact: true }).locator('.plain');
  await names.first().waitFor();
  return (await names.allInnerTexts()).map((name) => name.trim());
}

/** Two camps of 12 members who mostly vote against each other. */
export function votes(next) {
  const rows = ['user,item,rating'];
  for (let bill = 0; bill < 120; bill++) {
    for (let member = 0; member < 24; member++) {
      const loyal = next() > 0.1;
      rows.push(`member-${member},bill-${bill},${(member % 2 === bill % 2) === loyal ? 'Yea' : 'Nay'}`);
    }
  }
  return rows.join('\n');
}

export const button = (within, name) => within.getByRole('button', { name });

/** Picks a node in the search box within `view`. */
export async function find(view, name) {
  await view.getByRole('combobox', { name: /^Find/ }).fill(name);
  await view
    .getByRole('option', { name: new RegExp(`^${name}\\b`) })
    .first()
    .click();
}

/** The value that a list of facts or bars gives for `name`. */
export const fact = (within, name) => within.locator(`dt:text-is("${name}") ~ dd:last-child`).innerText();

export const number = (text) => Number(text.replace(/[,%×]/g, '').replace('−', '-'));

/** Waits until nothing on the page is being computed or painted. */
export const still = (page) =>
  page.evaluate(async () => {
    const busy = () =>
      document.body.dataset.state === 'running' || document.querySelector('[aria-busy=true], progress');
    do await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    while (busy());
  });

/** The text of the figure called `name`, saved as SVG. */
export const svgOf = async (page, name) =>
  String((await download(button(page, `Save the ${name} as SVG`))).bytes);

/** The centre of each circle in an SVG. */
export const circlesOf = (svg) =>
  [...svg.matchAll(/<circle cx="(.*?)" cy="(.*?)"/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));

/** The text of each cell of each row in the body of the table within `view`. */
export const cellsOf = (view) =>
  view
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));

/** Runs `check` until it passes, for what follows an answer from a worker. */
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }
}
