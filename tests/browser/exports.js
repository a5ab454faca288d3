// The files of the Export tab, for the tests that compare them across browsers and with the command line.
import { download, show } from './harness.js';

/** The start of each button's name, by the file that the command line writes. */
export const EXPORTS = {
  'edges.csv': /^Links /,
  'nodes.csv': /^(Items|Users) CSV/,
  'others.csv': /^(Items|Users) by community/,
  'communities.csv': /^Communities CSV/,
  'profiles.csv': /^Profiles/,
  'graph.graphml': /^GraphML/,
  'graph.gexf': /^GEXF/,
  'probabilities.csv': /^Probabilities/,
  'multipliers.csv': /^Multipliers/,
  'summary.json': /^Summary JSON/,
  'methods.txt': /^Save as text/,
  'settings.json': /^Save the settings/,
};

/** The text of one of `EXPORTS`, saved from the page. */
export async function exported(page, name) {
  const view = await show(page, 'Export');
  return String((await download(view.getByRole('button', { name: EXPORTS[name] }))).bytes);
}
