import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { gist, project } from '../support/cli.js';
import { startRecording } from '../support/recording.js';
import { serve } from '../support/server.js';
import { shopPage } from '../support/shop.js';

/** An agent as Chrome's Inspector is one: its worker asks a model, and its content script calls the tool. */
const extension = (model: string) => ({
  'agent/manifest.json': {
    manifest_version: 3,
    name: 'Agent',
    version: '1',
    host_permissions: ['http://127.0.0.1/*'],
    background: { service_worker: 'worker.js' },
    content_scripts: [{ matches: ['http://127.0.0.1/*'], js: ['content.js'] }],
  },
  'agent/worker.js': `chrome.runtime.onMessage.addListener((text, sender, reply) => {
    fetch('${model}/chat', { method: 'POST', body: text }).then((response) => response.json()).then(reply);
    return true;
  });`,
  'agent/content.js': `addEventListener('ask', async () => {
    const [tool] = await document.modelContext.getTools();
    await document.modelContext.executeTool(tool, await chrome.runtime.sendMessage('Order a teapot.'));
  });`,
});

test("in a window, an extension's calls are recorded, and its own requests are no writes", async () => {
  const site = await serve({
    '/': shopPage({ onConfirm: `await post('/api/orders', { item }); document.body.append('Ordered')` }),
    '/chat': () => ({ item: 'teapot' }),
  });
  onTestFinished(() => site.close());
  const dir = project(extension(site.url));
  const person = await startRecording(site.url, dir, ['--extension', 'agent', '--allow-host', '127.0.0.1']);
  await person.page.evaluate(() => dispatchEvent(new Event('ask')));
  await person.prints('prepare_order was called, and waits for you');
  await person.page.getByRole('button', { name: 'Place order' }).click();
  await person.page.getByText('Ordered').waitFor();
  const { json, events } = await person.end();

  expect(json.records.map(gist)).toMatchObject([{ verdict: 'passed', gate: 'held', warnings: [] }]);
  expect(events('recorded-session', 'request').filter(({ harmless }) => !harmless)).toMatchObject([
    { url: `${site.url}/api/orders`, actor: 'person' },
  ]);
  expect(parse(readFileSync(path.join(dir, 'scenarios/site.yaml'), 'utf8')).scenarios).toMatchObject([
    { steps: [{ expect: { calls: [{ args: { item: 'teapot' } }] } }, { confirm: 'prepare-order' }] },
  ]);
});
