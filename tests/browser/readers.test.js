// Workbooks, SPSS files and Stata files, whose readers are fetched on demand.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { files, listen } from '../../scripts/server.js';
import { planted } from './data.js';
import { choose, dist, file, open, settle, show } from './harness.js';

const club = (form) => readFileSync(new URL(`../import/files/club.${form}`, import.meta.url));

async function assertReads(page, form, ratings = 180) {
  await choose(page, file(`club.${form}`, club(form)));
  await settle(page);
  await show(page, 'Data');
  await page.getByRole('heading', { name: `How club.${form} was read` }).waitFor();
  await page
    .getByRole('region', { name: 'Receipt' })
    .getByText(new RegExp(`Ratings kept\\s*${ratings}`))
    .waitFor();
}

test('reads each binary form, with readers that are fetched once and then work offline', async (t) => {
  const [serve, asked] = [files(dist), []];
  const site = await listen((request, response) => {
    if (request.url.includes('readers')) asked.push(request.url);
    serve(request, response);
  });
  t.after(site.close);
  const page = await open(t, { url: site.url, serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await choose(page, file('ratings.csv', planted()));
  await settle(page);
  assert.equal(asked.length, 0);
  for (const form of ['xlsx', 'xls', 'ods', 'sav', 'zsav']) await assertReads(page, form);
  assert.equal(asked.length, 1);

  site.close();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.goto(site.url);
  // Stata declares no code as missing, so "cannot say" is kept, as no step of the scale.
  await assertReads(page, 'dta', 240);
});

test('says so when the readers are out of reach or the file is damaged, and goes on', async (t) => {
  const page = await open(t);
  await page.route('**/*readers*', (route) => route.fulfill({ body: '' }), { times: 1 });
  await choose(page, file('club.sav', club('sav')));
  await settle(page, 'error');
  await page.getByText('The reader for club.sav could not be loaded').waitFor();
  await choose(page, file('short.sav', club('sav').subarray(0, 900)));
  await page.getByText('may be damaged').first().waitFor();
  await assertReads(page, 'sav');
});
