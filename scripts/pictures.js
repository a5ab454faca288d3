// Remakes docs/images from the built site's examples.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium, root, run } from './programs.js';
import { files, listen } from './server.js';

run('npm', ['run', '--silent', 'build']);
const folder = join(root, 'docs', 'images');
mkdirSync(folder, { recursive: true });
const site = await listen(files(join(root, 'dist')));
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--enable-unsafe-swiftshader'],
});
const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, colorScheme: 'light' });

async function shoot(name, part = page.getByRole('tabpanel')) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(500);
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true], progress'));
  await part.screenshot({ path: join(folder, `${name}.png`) });
}

const button = (name) => page.getByRole('button', { name }).first();

async function open(example) {
  await page.goto('about:blank');
  await page.goto(site.url);
  await button(new RegExp(`^${example}`)).click();
  await page.getByTestId('graph').waitFor();
}

await open('Films');
await shoot('graph', page);

await page.setViewportSize({ width: 1280, height: 740 });
await page.getByRole('combobox', { name: /^Find/ }).fill('Mary Poppins');
await page.getByRole('listbox').getByRole('option').first().click();
await page.locator('.ratio').first().click();
await shoot('link');

await open('Films');
await page.getByRole('tab', { name: 'Heatmaps' }).click();
await button('Show what sets the communities apart').click();
await shoot('heatmap');

await page.getByRole('tab', { name: 'Model check' }).click();
await shoot('check', page.locator('.chart').last());

await open('Personality');
await shoot('survey');

await open('US Senate');
await button(/^2 · /).click();
await shoot('camp');

await browser.close();
site.close();
