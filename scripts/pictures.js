// Remakes docs/images from the built site's film example.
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

await page.goto(site.url);
await page.getByRole('button', { name: /^Films/ }).click();
await page.getByTestId('graph').waitFor();
await shoot('graph', page);

await page.setViewportSize({ width: 1200, height: 680 });
await page.getByRole('combobox', { name: /^Find/ }).fill('Mary Poppins');
await page.getByRole('listbox').getByRole('option').first().click();
await page.locator('.ratio').first().click();
await shoot('link');

await page.getByRole('tab', { name: 'Heatmaps' }).click();
await shoot('heatmap');

await page.getByRole('tab', { name: 'Model check' }).click();
await shoot('check', page.locator('.chart').last());

await browser.close();
site.close();
