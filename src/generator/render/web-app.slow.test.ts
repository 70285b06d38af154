import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { IS_SWEEP } from '../../../test/testbeds.js';
import { launchBrowser } from '../../../test/browser.js';
import { openProject } from '../../../test/project.js';
import { planEveryScreen } from '../../../test/screens.js';
import s5 from '../../../trap-catalog/s5-old-pattern/trap.js';
import { DOMAINS } from '../domains/index.js';
import { writeFiles } from '../../util/files.js';
import type { Screen } from '../plan/blueprint.js';
import { Random } from '../plan/random.js';
import { getInputProperties } from '../plan/record.js';
import { createValidBody } from '../plan/samples.js';
import { buildRepository } from '../traps/build.js';
import { getCaption } from './web/code.js';
import { getRecordNames } from './web/screen-context.js';

// With one area of its own it soon grows side areas, and so the second app.
const blueprint = planEveryScreen({ ...DOMAINS[0]!, areas: DOMAINS[0]!.areas.slice(0, 1) }, 235, 1);
const options = { legacyShare: 0.5 };
const modules = { movable: [], settled: [] };
const site = s5.site({ blueprint, options, modules, on: true, random: new Random('site') });
const { files } = buildRepository(blueprint, [
  { trap: s5, options, site, on: true, probed: false },
]).repository;
const apps = [...new Set(blueprint.screens.map(({ app }) => app))];

const servers: ResultPromise[] = [];
const origins: Record<string, string> = {};
const consoleErrors: string[] = [];
let dir: string, browser: Browser, page: Page;

const pnpm = (...args: string[]) => openProject(dir).pnpm(...args);

async function findFreePort() {
  const server = createServer();
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const { port } = server.address() as AddressInfo;
  await new Promise((done) => server.close(done));
  return String(port);
}

async function serve(port: string, cwd: string, env: Record<string, string>, ...args: string[]) {
  const server = execa('node', args, { cwd, env, reject: false, all: true });
  servers.push(server);
  await Promise.race([
    vi.waitFor(() => fetch(`http://127.0.0.1:${port}`), { timeout: 120_000, interval: 250 }),
    server.then(({ all }) => Promise.reject(new Error(all))),
  ]);
  return `http://127.0.0.1:${port}`;
}

beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), 'trapbed-web-'));
  writeFiles(dir, files);
  await pnpm('install', '--frozen-lockfile', '--prefer-offline');
  await pnpm('seed');
  const API_PORT = await findFreePort();
  origins.api = await serve(
    API_PORT,
    dir,
    { PORT: API_PORT },
    '--import',
    'tsx',
    'packages/api/src/server.ts',
  );
  for (const app of apps) {
    const port = await findFreePort();
    const vite = [
      join(dir, 'node_modules/vite/bin/vite.js'),
      '--host',
      '127.0.0.1',
      '--port',
      port,
    ];
    origins[app] = await serve(
      port,
      join(dir, 'packages', app),
      { API_PORT, NODE_ENV: 'development' },
      ...vite,
    );
  }
  browser = await launchBrowser();
  page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => consoleErrors.push(`${page.url()}: ${error.message}`));
  page.on('console', (message) => {
    if (message.type() === 'error') consoleErrors.push(`${page.url()}: ${message.text()}`);
  });
  page.on('dialog', (dialog) => dialog.accept());
});

afterAll(async () => {
  await browser?.close();
  for (const server of servers) server.kill();
  await Promise.all(servers);
  await rm(dir, { recursive: true, force: true });
});

/** Follows the screen's link in the sidebar, and waits for its data. */
async function open({ app, path, title }: Screen) {
  if (!page.url().startsWith(origins[app]!)) await page.goto(origins[app]!);
  await page.locator(`nav a[href="${path}"]`).dispatchEvent('click');
  await page.getByRole('heading', { level: 1, name: title, exact: true }).waitFor();
  await page.getByRole('status').first().waitFor({ state: 'detached' });
}

const waitForWriteResponse = () =>
  page.waitForResponse((response) => response.request().method() !== 'GET');

async function submitNew({ module }: Screen) {
  const form = page.locator('main form');
  if (!(await form.isVisible()))
    await page.getByText(`New ${module.name}`, { exact: true }).click();
  const body = createValidBody(module, 0);
  for (const property of getInputProperties(module.entity)) {
    const { name, type, format, values, refersTo } = property;
    const value = body[name];
    const control = form.locator(
      `label:has(> span:text-is("${getCaption(property)}")) > :not(span)`,
    );
    const timeZone = module.area.app === 'web' ? blueprint.settings.timeZones[0] : 'UTC';
    if (type === 'boolean') await control.setChecked(value === true);
    else if (values || refersTo) await control.selectOption(String(value));
    else if (format === 'date-time') {
      const wallClock = new Date(String(value)).toLocaleString('sv-SE', { timeZone });
      await control.fill(wallClock.replace(' ', 'T').slice(0, 16));
    } else await control.fill(String(format === 'cents' ? Number(value) / 100 : value));
  }
  const [response] = await Promise.all([
    waitForWriteResponse(),
    form.locator('button.primary').click(),
  ]);
  expect(response.request().postDataJSON()).toEqual(body);
  return response;
}

test('the apps pass the type check, the linter and their own tests, and build', async () => {
  const directories = [...apps, 'ui'].map((name) => `packages/${name}`);
  await pnpm('exec', 'tsc');
  await pnpm('exec', 'eslint', ...directories);
  await pnpm('exec', 'vitest', 'run', ...directories);
  await pnpm('build');
});

test('every screen opens with its data, and nothing goes wrong', async () => {
  expect(new Set(blueprint.screens.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(10);
  for (const screen of blueprint.screens) {
    await open(screen);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${screen.id}.png`) });
    expect.soft(await page.getByRole('alert').allTextContents(), screen.id).toEqual([]);
    const text = await page.locator('main').innerText();
    expect.soft(text, screen.id).not.toMatch(/NaN|undefined|Invalid Date|\[object|∞/);
    if (screen.kind !== 'list') continue;
    const names = screen.module.rows.map((row) => String(row[getRecordNames(screen.module).title]));
    expect
      .soft(
        names.some((name) => text.includes(name)),
        screen.id,
      )
      .toBe(true);
  }
  expect(consoleErrors).toEqual([]);
});

// The editor's and the board's tests send writes on each commit.
test.runIf(IS_SWEEP)(
  "in both patterns, a form adds to its list or shows the API's refusal",
  async () => {
    const seen = new Set<string>();
    // A list that was asked for before the form was sent may be answered after it.
    const loaded = new Map<string, string>();
    page.on('response', async (response) => {
      if (response.request().method() !== 'GET' || !response.url().includes('/api/')) return;
      const { pathname } = new URL(response.url());
      const text = await response.text().catch(() => '');
      loaded.set(pathname, (loaded.get(pathname) ?? '') + text);
    });
    for (const screen of blueprint.screens.filter(({ kind }) => kind === 'list')) {
      const pattern = site.old.includes(screen) ? 'old' : 'current';
      // Sending the same record again is what many rules refuse.
      for (let attempt = 0; attempt < 2; attempt++) {
        // The first form may still be closing.
        if (attempt > 0) await page.reload();
        await open(screen);
        const response = await submitNew(screen);
        const answer = await response.json();
        if (!response.ok()) {
          expect([409, 422], screen.id).toContain(response.status());
          await page.getByRole('alert').getByText(answer.error.message).waitFor();
          seen.add(`${pattern} refused`);
          break;
        }
        await expect
          .poll(() => loaded.get(`/api${screen.module.url}`), { timeout: 60_000 })
          .toContain(`"id":"${answer.id}"`);
        seen.add(`${pattern} added`);
      }
    }
    expect([...seen].sort()).toEqual([
      'current added',
      'current refused',
      'old added',
      'old refused',
    ]);
  },
);

test('a report that waits for a choice shows its answer once it is made', async () => {
  let answered = 0;
  for (const screen of blueprint.screens.filter(({ kind }) => kind === 'report')) {
    await open(screen);
    const prompt = page.getByText('Fill in the fields above');
    if (!(await prompt.isVisible())) continue;
    for (const select of await page.locator('.toolbar select').all())
      await select.selectOption({ index: 1 });
    if (await prompt.isVisible()) continue;
    await page.locator('main .card, main [role=alert]').first().waitFor();
    expect.soft(await page.getByRole('alert').allTextContents(), screen.id).toEqual([]);
    answered++;
  }
  expect(answered).toBeGreaterThan(0);
});

test('an editor saves a record as it stands, or shows why not', async () => {
  const statuses: number[] = [];
  for (const screen of blueprint.screens.filter(({ kind }) => kind === 'edit')) {
    await open(screen);
    const [response] = await Promise.all([
      waitForWriteResponse(),
      page.getByText('Save changes').click(),
    ]);
    if (!response.ok()) await page.getByRole('alert').waitFor();
    statuses.push(response.status());
  }
  expect(statuses).toContain(200);
  expect(statuses).not.toContain(400);
});

test('a button on a board moves its card', async () => {
  let moved = 0;
  for (const screen of blueprint.screens.filter(({ kind }) => kind === 'board')) {
    await open(screen);
    const before = await page.locator('.board').innerText();
    const button = page.locator('.board .actions > button:not([type])').first();
    if ((await button.count()) === 0) continue;
    const [response] = await Promise.all([waitForWriteResponse(), button.click()]);
    if (!response.ok()) await page.getByRole('alert').waitFor();
    await expect
      .poll(() => page.locator('.board').innerText(), { timeout: 30_000 })
      .not.toBe(before);
    if (response.ok()) moved++;
  }
  expect(moved).toBeGreaterThan(0);
});

test('preferences change how money is shown, and are remembered', async () => {
  const [first, second] = blueprint.settings.currencies;
  const screen = blueprint.screens.find(({ kind, app, module }) => {
    const hasMoney = getInputProperties(module.entity).some(({ format }) => format === 'cents');
    return kind === 'detail' && app === 'web' && hasMoney;
  })!;
  const getCurrencySymbol = (currency?: string) =>
    new Intl.NumberFormat(blueprint.settings.locales[0], { style: 'currency', currency })
      .formatToParts(1)
      .find(({ type }) => type === 'currency')!.value;
  await open(screen);
  await page.getByText(getCurrencySymbol(first)).first().waitFor();

  await page.getByText('Preferences').click();
  await page.getByLabel('Account currency').selectOption(second!);
  await page.locator('main').getByText(getCurrencySymbol(second)).first().waitFor();
  await page.reload();
  await page.locator('main').getByText(getCurrencySymbol(second)).first().waitFor();
});
