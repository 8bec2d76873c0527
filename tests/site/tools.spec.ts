import { expect, type Page } from '@playwright/test';
import { button, link, register, test as siteTest } from './fixtures.js';

interface Agent {
  /** The names of the tools on offer, sorted. */
  catalog: () => Promise<string[]>;
  call: (name: string, input?: object) => Promise<unknown>;
}

interface ToolCaller {
  getTools(): Promise<{ name: string }[]>;
}

function catalogOf(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const tools = await (document as unknown as { modelContext: ToolCaller }).modelContext.getTools();
    return tools.map(({ name }) => name).toSorted();
  });
}

const test = siteTest.extend<{ agent: Agent }>({
  agent: async ({ page, context }, use) => {
    const cdp = await context.newCDPSession(page);
    await cdp.send('WebMCP.enable');
    await use({
      catalog: () => catalogOf(page),
      async call(toolName, input = {}) {
        await expect.poll(() => catalogOf(page)).toContain(toolName);
        const { frameTree } = await cdp.send('Page.getFrameTree');
        const responded = new Promise((resolve) => {
          cdp.once('WebMCP.toolResponded', (response) => resolve(response.output ?? response));
        });
        await cdp.send('WebMCP.invokeTool', { frameId: frameTree.frame.id, toolName, input: { ...input } });
        return responded;
      },
    });
  },
});

test('each route offers only its own tools', async ({ page, agent }) => {
  await page.goto('/');
  await expect.poll(agent.catalog).toEqual(['get_event_details', 'save_event', 'search_events']);
  await link(page, 'Intro to WebMCP').click();
  await expect.poll(agent.catalog).toEqual(['get_event_details', 'save_event']);
  await link(page, 'Register').click();
  await expect.poll(agent.catalog).toEqual(['get_event_details', 'prepare_event_registration']);
  await link(page, 'My registrations').click();
  await expect.poll(agent.catalog).toEqual(['prepare_registration_cancellation']);
  await page.goto('/events/agent-security/register');
  await expect.poll(agent.catalog).toEqual(['get_event_details']);
});

test('a search uses the conditions of its own call, and no earlier ones', async ({ page, agent }) => {
  const filtersOf = async (input: object): Promise<unknown> =>
    ((await agent.call('search_events', input)) as { filters: unknown }).filters;
  const all = { location: 'taipei', price: 'free', level: 'beginner' };

  await page.goto('/');
  expect(await agent.call('search_events', all)).toMatchObject({
    count: 1,
    events: [{ id: 'webmcp-intro' }],
  });
  await expect(page.getByRole('status')).toHaveText('1 event found');
  await expect(button(page, 'Remove filter Price: Free')).toBeVisible();
  expect(await filtersOf({ location: 'taipei' })).toEqual({ location: 'taipei' });

  await page.reload();
  await expect(page.getByRole('combobox', { name: 'Location' })).toHaveValue('taipei');
  await page.getByLabel('Keyword').fill('css');
  expect(await filtersOf({})).toEqual({});
  await expect(page.getByLabel('Keyword')).toBeEmpty();
});

test('the event tools check their input and return their failures', async ({ page, agent }) => {
  const invalid = { ok: false, code: 'INVALID_INPUT', retryable: false };
  await page.goto('/');
  expect(await agent.call('get_event_details')).toMatchObject(invalid);
  expect(await agent.call('get_event_details', { eventId: 7 })).toMatchObject(invalid);
  expect(await agent.call('save_event', { eventId: 'prompt-lab', note: 'x' })).toMatchObject(invalid);
  expect(await agent.call('get_event_details', { eventId: 'nope' })).toMatchObject({
    code: 'EVENT_NOT_FOUND',
  });
  expect(await agent.call('get_event_details', { eventId: '..' })).toMatchObject({ code: 'EVENT_NOT_FOUND' });

  await page.goto('/events/webmcp-intro');
  expect(await agent.call('save_event', { eventId: 'prompt-lab' })).toMatchObject(invalid);
  await page.route('/api/events/*', (route) => route.abort(), { times: 1 });
  expect(await agent.call('get_event_details')).toMatchObject({ code: 'TEMPORARY_FAILURE', retryable: true });
  expect(await agent.call('get_event_details')).toMatchObject({ ok: true, event: { seatsLeft: 8 } });
  await page.request.post('/sandbox/expire-sessions');
  expect(await agent.call('save_event')).toMatchObject({ code: 'SESSION_EXPIRED', retryable: false });
});

test('saving twice saves once, and the person can undo it', async ({ page, agent }) => {
  await page.goto('/events/prompt-lab');
  expect(await agent.call('save_event')).toMatchObject({ code: 'SAVED', savedCount: 1 });
  expect(await agent.call('save_event')).toMatchObject({ code: 'ALREADY_SAVED', savedCount: 1 });
  await button(page, 'Undo').click();
  await expect(button(page, 'Save')).toBeVisible();
  expect(await agent.call('get_event_details')).toMatchObject({ event: { saved: false } });
});

test('preparing a registration writes nothing until the person confirms', async ({ page, agent, writes }) => {
  const mei = { name: 'Mei', email: 'mei@example.com' };
  const prepare = (input: object): Promise<unknown> => agent.call('prepare_event_registration', input);
  await page.goto('/events/webmcp-intro/register');
  expect(await prepare({ ...mei, name: 'x'.repeat(81) })).toMatchObject({ code: 'INVALID_INPUT' });
  expect(await prepare(mei)).toMatchObject({ ok: true, code: 'CONFIRMATION_REQUIRED', ...mei });
  await expect(page.getByText(mei.email)).toBeVisible();
  await page.keyboard.press('Enter');
  expect(await agent.call('get_event_details')).toMatchObject({ event: { seatsLeft: 8 } });
  expect(writes).toEqual([]);

  await button(page, 'Confirm registration').click();
  await expect(page.getByText('You are registered')).toBeVisible();
  expect(writes).toEqual(['POST /api/confirmation-intents', 'POST /api/registrations']);
  await expect.poll(agent.catalog).toEqual(['get_event_details']);
});

test('preparing a cancellation asks which, then only opens the dialog', async ({ page, agent, writes }) => {
  const prepare = (input?: object): Promise<unknown> =>
    agent.call('prepare_registration_cancellation', input);
  await page.goto('/registrations');
  expect(await prepare()).toMatchObject({ ok: false, code: 'NO_REGISTRATION' });

  await register(page, 'webmcp-intro');
  await register(page, 'prompt-lab');
  await link(page, 'My registrations').click();
  const writesBefore = [...writes];
  expect(await prepare()).toMatchObject({
    code: 'CHOICE_REQUIRED',
    choices: [{ title: 'Intro to WebMCP' }, { registrationId: 'reg-2', title: 'Prompt Testing Lab' }],
  });
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await prepare({ registrationId: 'reg-2' })).toMatchObject({ code: 'CONFIRMATION_REQUIRED' });
  await expect(page.getByRole('dialog', { name: 'Cancel registration' })).toContainText('Prompt Testing Lab');
  expect(writes).toEqual(writesBefore);

  await button(page, 'Confirm cancellation').click();
  await expect(page.getByText('Registration cancelled')).toBeVisible();
  expect(await prepare({ registrationId: 'reg-2' })).toMatchObject({ code: 'ALREADY_CANCELLED' });
  expect(await prepare()).toMatchObject({ code: 'CONFIRMATION_REQUIRED', title: 'Intro to WebMCP' });
});
