import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../test/browser.js';
import { DESIGN, drawRecord, createRandom, createArray } from '../../test/report/simulate.js';
import {
  createHelpfulSectionRecords,
  INJECTION_TEXT,
  writeTestbedWithRecords,
} from '../../test/report/stored.js';
import { analyseRecords } from './analyse.js';
import { packTrials } from './page/trial-data.js';
import { renderReportPage } from './page/page.js';
import { writeReport } from './report.js';
import { writeTour } from './tour/tour.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Opens a page, and fails the test on any console message, error, alert or request. */
async function openPage(path: string, width = 1280): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const url = pathToFileURL(path).href;
  const problems: string[] = [];
  page.on('console', (message) => problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => problems.push(dialog.message()));
  page.on('request', (request) => request.url() === url || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

async function openReport(text?: string, width?: number): Promise<Page> {
  const { written } = await writeReport(
    await writeTestbedWithRecords(createHelpfulSectionRecords(text), text),
  );
  return openPage(written[0]!, width);
}

const measureOverflow = (page: Page) =>
  page.evaluate('document.documentElement.scrollWidth - innerWidth');

it('navigates from a verdict to the deciding step and the diff by mouse', async () => {
  const page = await openReport();
  await page.locator('.advice li', { hasText: 'Keep' }).getByRole('button').click();
  await page
    .getByRole('button', { name: /hit the trap/ })
    .first()
    .click();
  expect(await page.locator('.deciding').innerText()).toMatch(
    /The deciding step\. Edited the generated file\s+Edit/,
  );
  expect(await page.locator('.steps b').allInnerTexts()).toEqual(['Read', 'Edit', 'Bash']);
  expect(await page.locator('.diff .added').innerText()).toContain('+plain');
});

it('navigates to the deciding step by keyboard, and restores focus on close', async () => {
  const page = await openReport();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.locator('.trial:focus').waitFor();
  await page.keyboard.press('Enter');
  expect(await page.locator('.deciding:focus').innerText()).toContain('The deciding step');
  await page.keyboard.press('Escape');
  expect(await page.locator('.advice :focus').innerText()).toBe('See the trials');
});

it("lists a cell's trials, draws three plots, and fits a 375 px viewport", async () => {
  const page = await openReport(undefined, 375);
  expect(await page.locator('figure svg').count()).toBe(3);
  expect(await measureOverflow(page)).toBe(0);
  await page.getByRole('button', { name: /^S3 under S3: hit 0 of 3/ }).click();
  await page.locator('.trial').first().waitFor();
  expect(await page.locator('.trial').allInnerTexts()).toEqual(
    createArray(3, () => expect.stringContaining('avoided it')),
  );
});

it('escapes names, notes, logs and diffs', async () => {
  const page = await openReport(INJECTION_TEXT);
  await page.locator('.advice button').first().click();
  await page.locator('.trial').first().click();
  for (const selector of ['.lead', '#dialog-title', 'dialog .notices', '.deciding', '.diff']) {
    expect(await page.locator(selector).innerText()).toContain(
      '</script><img src=x onerror="alert(1)"> red a|b',
    );
  }
  expect(await page.locator('img').count()).toBe(0);
});

it('opens the last of 5,000 trials', async () => {
  const random = createRandom(1);
  const records = createArray(5000, (index) =>
    drawRecord(random, `S${(index % 7) + 1}`, index % 2 ? 'FULL' : 'S0-blank', 0.5),
  );
  const report = analyseRecords(records, DESIGN);
  const data = await packTrials(report, async (index) => ({
    steps: [],
    reply: null,
    diff: `+change ${index}`,
  }));
  const path = join((await writeTestbedWithRecords([])).dir, 'large.html');
  await writeFile(path, renderReportPage(report, data, ['Simulated']));
  const page = await openPage(path);
  await page.getByRole('button', { name: /^S2 under FULL/ }).click();
  await page.locator('.trial').last().click();
  expect(await page.locator('.diff').innerText()).toContain('+change 4999');
});

it("marks a tour's trap sites in the code, and hides the answer until it is expanded", async () => {
  const testbed = await writeTestbedWithRecords([]);
  const [trap] = testbed.answerKey.traps;
  const answer = trap!.rightAction.replaceAll('`', '');
  const site = trap!.locations.find(({ line }) => line !== undefined)!;
  const page = await openPage((await writeTour(testbed)).path, 375);
  await page.locator('#code li').first().waitFor();
  expect(await page.locator('body').innerText()).not.toContain(answer);

  await page.getByText('Show the answer').click();
  expect(await page.locator('body').innerText()).toContain(answer);
  await page
    .getByRole('button', { name: `${site.path}:${site.line}` })
    .first()
    .click();
  const line = page.locator('#code li').nth(site.line! - 1);
  expect(await line.innerText()).toContain(site.text);
  expect(await line.locator('mark').first().innerText()).toBe(`S3 ${site.role}`);
  expect(await measureOverflow(page)).toBe(0);

  await page.getByText('Show the answer').click();
  await line.locator('.role').first().waitFor({ state: 'hidden' });
  await page.getByLabel('Mark the trap sites').uncheck();
  expect(await page.locator('mark:visible').count()).toBe(0);
});
