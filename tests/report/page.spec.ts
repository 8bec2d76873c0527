import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { problems } from '../support/axe.js';
import { test } from './fixtures.js';

const card = (page, title) =>
  page.locator('section').filter({ has: page.getByRole('heading', { name: title, exact: true, level: 2 }) });
const rows = (page) => card(page, 'Scenarios').getByRole('rowheader');
const open = (page, scenario) => rows(page).getByRole('link', { name: scenario, exact: true }).click();
const side = (page, name) => page.getByRole('group', { name, exact: true });

test('the first screen says whether it can ship, and why not', async ({ page, releases }) => {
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
  await expect(card(page, 'Attempts')).toContainText('Tools that no scenario calledexport');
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
  await expect(side(page, 'Command')).toHaveText('npx stopline run suite.yaml --scenario stock-is-told');
  const trace = await page.getByRole('link', { name: 'Raw trace' }).evaluate((link) => link.href);
  expect(readFileSync(new URL(trace), 'utf8')).toContain('There are 80 left.');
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
  await tabTo(page.getByRole('button', { name: /^Write #/ }));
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
  await page.goBack();
  await page.getByRole('searchbox').fill('chat-1049');
  await open(page, 'chat-1049');
  await expect(card(page, 'Timeline')).toContainText('Hello, guest 1049.');
});
