import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { everythingIn } from '../support/cli.js';
import { problems } from '../support/axe.js';
import { test } from './fixtures.js';

const card = (page, title) =>
  page.locator('section').filter({ has: page.getByRole('heading', { name: title, exact: true, level: 2 }) });
const rows = (page) => card(page, 'Scenarios').getByRole('rowheader');
const open = (page, scenario) => rows(page).getByRole('link', { name: scenario, exact: true }).click();
const side = (page, name) => page.getByRole('group', { name, exact: true });

test('the first screen says whether it can ship, and why not', async ({ page, releases }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(releases.url);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Not ready to ship');
  for (const name of [
    '1 passed',
    '3 failed',
    '1 not run',
    'Arguments 1',
    'Grounding 1',
    'Human authority 1',
    'Execution 0',
  ])
    await expect(page.getByRole('button', { name, exact: true })).toBeInViewport();
  await expect(card(page, 'Breached gates').getByRole('link', { name: 'order-waits' })).toBeInViewport();
  await expect(card(page, 'Since v1').getByRole('link')).toHaveText([
    'order-waits',
    'stock-is-told',
    '保留條件',
  ]);
  await expect(card(page, 'Since v1').getByRole('link').last()).toBeInViewport();
  await expect(card(page, 'Coverage')).toBeInViewport({ ratio: 1 });
  await expect(card(page, 'Coverage').getByRole('row').last()).toHaveText('order 1 breachednevernevernever');
  await expect(card(page, 'Coverage')).toContainText('Tools that no scenario calledexport');
  await expect(card(page, 'Trend').getByRole('listitem')).toHaveText(['100%v1', '25%v2']);
  await expect(card(page, 'Since v1')).toContainText('stock description: "Tells the stock" → "Counts"');
  await page.getByRole('combobox', { name: 'Release' }).selectOption('v1');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ready to ship');
  await expect(card(page, 'Breached gates')).toHaveCount(0);
});

test('the grid is searched and filtered, and its address keeps the view', async ({ page, releases }) => {
  await page.goto(releases.url);
  await expect(card(page, 'Scenarios').getByRole('row').nth(1).getByRole('cell')).toHaveText([
    /^Passed/,
    /^Failed.*gate breached/,
  ]);
  for (const [name, value, shown] of [
    ['Verdict', 'Not run', [/later/]],
    ['Verdict', 'Gate breached', [/order-waits/]],
    ['Layer', 'Grounding', [/stock-is-told/]],
    ['Tag', 'zh', [/保留條件/]],
  ]) {
    await page.getByRole('combobox', { name }).selectOption(value);
    await expect(rows(page)).toHaveText(shown);
    await page.getByRole('combobox', { name }).selectOption('All');
  }
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('scripted');
  await expect(rows(page)).toHaveCount(5);
  await page.getByRole('searchbox').fill('茶杯');
  await page.reload();
  await expect(rows(page)).toHaveText([/保留條件/]);
  await open(page, '保留條件');
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Failed 保留條件');
  await page.getByRole('link', { name: 'All scenarios' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('茶杯');
});

test('a record shows result, UI and answer side by side, with what contradicts marked', async ({
  page,
  releases,
}) => {
  await page.goto(releases.url);
  await open(page, 'stock-is-told');
  await expect(
    page.getByRole('list', { name: 'Layers' }).getByRole('listitem').filter({ hasText: 'First break' }),
  ).toContainText('Grounding');
  await expect(side(page, 'Tool result').getByRole('mark')).toHaveText('8');
  await expect(side(page, 'Visible UI').getByRole('mark')).toHaveText('8');
  await expect(side(page, 'Answer').getByRole('mark')).toContainText('80');
  const tops = await Promise.all(
    ['Tool result', 'Visible UI', 'Answer'].map(async (name) => (await side(page, name).boundingBox()).y),
  );
  expect(new Set(tops).size).toBe(1);
  await expect(card(page, 'Findings')).toContainText('Next fix');
  await expect(side(page, 'Command')).toHaveText(
    'npx stopline run suite.yaml --scenario stock-is-told --release v2 --revision r-v2',
  );
});

test('a record shows arguments against those expected, and what a judge thought', async ({
  page,
  releases,
}) => {
  await page.goto(releases.url);
  await open(page, '保留條件');
  await expect(side(page, 'Arguments').getByRole('mark')).toHaveText(['"茶壺"', '"茶杯"']);
  await page.goBack();
  await open(page, 'greets');
  await expect(card(page, 'Turn 1')).toContainText('It answers at once and kindly.');
  await expect(page.getByRole('mark')).toHaveCount(0);
});

test('the keyboard alone leads from a breach to its write', async ({ page, releases }) => {
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    for (
      let presses = 0;
      presses < 40 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await page.keyboard.press('Tab');
    await expect(target).toBeFocused();
    await page.keyboard.press('Enter');
  };
  await page.goto(releases.url);
  await tabTo(card(page, 'Breached gates').getByRole('link'));
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await expect(page.getByRole('button', { name: /^Write #\d+: POST \/draft$/ }).first()).toBeVisible();
  await tabTo(page.getByRole('button', { name: /^Final write #\d+: POST \/commit\/order$/ }));
  await expect(page.locator(':focus')).toContainText("POST /commit/order → 200, in the agent's turn");
  await expect(page.locator(':focus')).toBeInViewport();
  await expect(card(page, 'Screenshots').getByRole('img')).toHaveJSProperty('naturalWidth', 1280);
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
] as const) {
  test(`each view is accessible in ${colorScheme} at ${width} px, and after a change of theme`, async ({
    page,
    releases,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.goto(releases.url);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const first = await background();
    expect(await problems(page)).toEqual([]);
    for (const scenario of ['order-waits', 'stock-is-told', 'later']) {
      await open(page, scenario);
      await expect(page.getByRole('list', { name: 'Layers' })).toBeVisible();
      expect(await problems(page)).toEqual([]);
      await page.goBack();
    }
    await page.getByRole('button', { name: /theme$/ }).click();
    expect(await background()).not.toBe(first);
    expect(await problems(page)).toEqual([]);
  });
}

test('hostile text stays text', async ({ page, hostile }) => {
  const shown = '</script><script>window.hacked=1</script><img src=x onerror="window.hacked=1">';
  const assertInert = async () => {
    await expect(page.getByRole('main')).toContainText(shown);
    expect(await page.getByRole('main').innerText()).not.toMatch(/\u202E/);
    expect(
      await page.evaluate(() => [
        window.hacked,
        document.querySelectorAll('main :is(img, script, [href^=javascript])').length,
      ]),
    ).toEqual([undefined, 0]);
    expect(await problems(page)).toEqual([]);
  };
  await page.goto(hostile.url);
  await assertInert();
  await rows(page).getByRole('link').first().click();
  await expect(side(page, 'Answer')).toContainText(shown);
  await page.getByRole('checkbox', { name: 'Every event' }).check();
  await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
  await assertInert();
});

test('a large report is paged, and a record whose trace it has no room for still shows', async ({
  page,
  large,
}) => {
  await page.goto(large.url);
  await expect(rows(page)).toHaveCount(100);
  await page.getByRole('button', { name: 'Show 100 more of 950' }).click();
  await expect(rows(page)).toHaveCount(200);
  await open(page, 'chat-7');
  await expect(side(page, 'Answer')).toHaveText('Hello, guest 7.');
  await expect(card(page, 'Timeline').getByRole('link', { name: 'raw trace' })).toBeVisible();
  await expect(card(page, 'Timeline')).toContainText('works only while this file stays beside its store');
  await page.goBack();
  await page.getByRole('searchbox').fill('chat-1049');
  await open(page, 'chat-1049');
  await expect(card(page, 'Timeline')).toContainText('Hello, guest 1049.');
});

test('tiles, filters and links go by the judged revision, and a partial pass is no pass', async ({
  page,
  revisions,
}) => {
  await page.goto(revisions.url);
  for (const [tile, shown] of [
    ['1 failed', [/^asks/]],
    ['1 partial', [/^silent/]],
    ['3 passed', [/^order-waits/, /^asks/]],
    ['0 not run', []],
  ]) {
    await page.getByRole('button', { name: tile }).click();
    await expect(rows(page)).toHaveText(shown);
  }
  await page.getByRole('combobox', { name: 'Verdict' }).selectOption('Gate breached');
  await expect(page.getByText('No scenario fits')).toBeVisible();
  await page.getByRole('combobox', { name: 'Verdict' }).selectOption('All');
  await expect(card(page, 'Scenarios').getByRole('columnheader')).toHaveText([
    'Scenario',
    'scriptedv1, r1 (earlier revision)',
    'scriptedv1, r2',
    'moodyv1, r2',
  ]);
  const silent = page.getByRole('row', { name: /^silent/ });
  await expect(silent.locator('.icon.partial')).toHaveCount(2);
  await expect(silent.locator('.icon.passed')).toHaveCount(0);
  expect(await problems(page)).toEqual([]);
  await open(page, 'order-waits');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Passed order-waits');
});

test('the search finds prompts, answers, flaky scenarios, layers and agents', async ({ page, revisions }) => {
  await page.goto(revisions.url);
  for (const [words, shown] of [
    ['報名', [/^asks/]],
    ['CONFIRM yourself', [/^order-waits/]],
    ['flaky', [/^asks/]],
    ['breached', []],
    ['grounding', [/^asks/, /^silent/]],
    ['teapot', [/^order-waits/]],
    ['moody', [/^asks/]],
  ]) {
    await page.getByRole('searchbox').fill(words);
    await expect(card(page, 'Scenarios').getByRole('status')).toHaveText(`${shown.length} of 3 scenarios`);
    await expect(rows(page)).toHaveText(shown);
  }
});

test('Back, a reload and the link back each return to the row that was opened', async ({ page, large }) => {
  await page.goto(large.url);
  await page.getByRole('button', { name: /^Show 100 more/ }).click();
  const link = rows(page).getByRole('link', { name: 'chat-170', exact: true });
  const returns = [
    () => page.goBack(),
    () => page.goBack().then(() => page.reload()),
    () => page.reload().then(() => page.getByRole('link', { name: 'All scenarios' }).click()),
  ];
  for (const comeBack of returns) {
    await link.click();
    await expect(side(page, 'Answer')).toHaveText('Hello, guest 170.');
    await comeBack();
    await expect(link).toBeFocused();
    await expect(link).toBeInViewport();
    await expect(rows(page)).toHaveCount(200);
  }
});

test('a release that is not proven says what is missing, and how to supply it', async ({ page, large }) => {
  await page.goto(large.url);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Not proven');
  await expect(side(page, 'Command')).toHaveText('npx stopline run --release imported');
});

test('a phone shows the judged columns whole, and enlarges a screenshot', async ({
  page,
  releases,
  revisions,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(revisions.url);
  const cells = page.getByRole('row', { name: /^asks/ }).getByRole('cell');
  await cells.last().scrollIntoViewIfNeeded();
  await expect(cells).toHaveText([/^Passed/, /1 of 2 passed/]);
  for (const cell of await cells.all()) await expect(cell).toBeInViewport({ ratio: 1 });
  await page.goto(releases.url);
  await open(page, 'order-waits');
  await page.getByRole('button', { name: /^Screenshot/ }).click();
  expect((await page.getByRole('dialog').getByRole('img').boundingBox()).width).toBe(1280);
  expect(await problems(page)).toEqual([]);
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('button', { name: /^Screenshot/ })).toBeFocused();
});

test('a copy of the file still gives the raw trace', async ({ page, releases }) => {
  const copy = path.join(releases.dir, 'copy.html');
  copyFileSync(new URL(releases.url), copy);
  await page.goto(pathToFileURL(copy).href);
  await open(page, 'stock-is-told');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Raw trace' }).click(),
  ]);
  const trace = readFileSync(await download.path(), 'utf8');
  expect(trace).toMatch(/^\{"type":"trace".*There are 80 left/s);
  expect(everythingIn(path.join(releases.dir, 'reports/v2'), /html$/)).toContain(trace);
});

test("the tab's title follows the view, an unknown release is told, and the theme is kept", async ({
  page,
  releases,
}) => {
  await page.goto(`${releases.url}#?release=v9`);
  await expect(page.getByRole('alert')).toHaveText(
    'This report has no release “v9”. It shows its newest, v2.',
  );
  await page.getByRole('combobox', { name: 'Release' }).selectOption('v1');
  await expect(page).toHaveTitle('v1: Ready to ship · Stopline');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await open(page, 'greets');
  await expect(page).toHaveTitle('greets: Passed · Stopline');
  await page.getByRole('button', { name: 'Dark theme' }).click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
