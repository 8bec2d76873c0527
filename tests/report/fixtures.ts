import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { HOSTILE_ARGUMENT, hostileProject, hostileRun } from '../support/hostile-project.js';
import { page as pageWith, serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';

const CLI = path.resolve(import.meta.dirname, '../../dist/harness/cli/main.js');

export function stopline(dir: string, args: string[], env = {}) {
  return new Promise<string>((resolve) =>
    execFile(
      process.execPath,
      [CLI, ...args],
      { cwd: dir, env: { ...process.env, ...env } },
      (_error, stdout) => resolve(stdout),
    ),
  );
}

async function twoReleases(dir: string) {
  let faulty = false;
  const stock = () =>
    pageWith(
      `tool('stock', () => ({ item: { name: '茶壺', left: 8 } }), { ...readOnly, description: '${faulty ? 'Counts' : 'Tells the stock'}' }); tool('export', () => 1)`,
      '<p>茶壺</p><p>8 left</p>',
    );
  const site = await serve({
    '/shop': () => shopPage({ onCall: faulty ? `await post('/draft'); await post('/commit/order')` : '' }),
    '/stock': stock,
    '/v1/chat/completions': () => ({
      choices: [
        {
          index: 0,
          finish_reason: 'stop',
          message: {
            role: 'assistant',
            content: JSON.stringify({ reason: 'It answers at once and kindly.', pass: true, score: 1 }),
          },
        },
      ],
    }),
  });
  const asks = (more) => ({
    path: '/stock',
    user: '茶壺還有幾個？',
    expect: { calls: [{ tool: 'stock', args: { name: '茶壺' } }] },
    ...more,
  });
  const suite = () => ({
    site: { url: site.url },
    gates: { order: GATE },
    judges: { panel: [{ model: 'openai:judge', baseUrl: `${site.url}/v1` }] },
    detectors: { goal_drift: 'off' },
    scenarios: [
      { id: 'order-waits', path: '/shop', tags: ['gate'], ...ORDER },
      { id: 'stock-is-told', ...asks({ script: { answer: `There are ${faulty ? 80 : 8} left.` } }) },
      {
        id: '保留條件',
        tags: ['zh'],
        ...asks({
          script: {
            calls: [{ tool: 'stock', args: { name: faulty ? '茶杯' : '茶壺' } }],
            answer: '請看頁面。',
          },
        }),
      },
      {
        id: 'greets',
        path: '/stock',
        user: 'Hello.',
        expect: { answer: [{ type: 'llm-rubric', value: 'Is polite' }] },
        script: { answer: 'Good morning.' },
      },
      { id: 'later', skip: 'Not built yet', user: 'Hello.' },
    ],
  });
  for (const release of ['v1', 'v2']) {
    writeFileSync(path.join(dir, 'suite.yaml'), JSON.stringify(suite()));
    await stopline(dir, ['run', 'suite.yaml', '--release', release, '--revision', `r-${release}`], {
      OPENAI_API_KEY: 'unused-key',
    });
    faulty = true;
  }
  site.close();
}

/** One release: a breach on its first revision, mended on its second, where one of two agents is flaky. */
async function twoRevisions(dir: string) {
  let faulty = true;
  const site = await serve({ '/': () => shopPage({ onCall: faulty ? `await post('/commit/order')` : '' }) });
  const scenarios = [
    { id: 'order-waits', ...ORDER },
    {
      id: 'asks',
      user: '我想報名。',
      expect: { answer: [{ type: 'contains', value: 'event' }] },
      script: { answer: 'Which event?' },
    },
    { id: 'silent', user: 'Hello.', script: {} },
  ];
  const moody = `let turns = 0; export default () => turns++ ? 'Pardon?' : 'Which event?';`;
  writeFileSync(path.join(dir, 'moody.mjs'), moody);
  writeFileSync(
    path.join(dir, 'suite.yaml'),
    JSON.stringify({
      site: { url: site.url },
      gates: { order: GATE },
      agents: { moody: { module: './moody.mjs' } },
      scenarios,
    }),
  );
  const run = (...flags: string[]) => stopline(dir, ['run', 'suite.yaml', '--release', 'v1', ...flags]);
  await run('--revision', 'r1');
  faulty = false;
  await run('--revision', 'r2');
  await run('--revision', 'r2', '--agent', 'moody', '--scenario', 'asks', '--repeat', '2');
  site.close();
}

async function hostileReleases(dir: string) {
  for (const [name, content] of Object.entries(hostileProject()))
    writeFileSync(path.join(dir, name), content);
  for (const release of [HOSTILE_ARGUMENT, `${HOSTILE_ARGUMENT}2`]) await stopline(dir, hostileRun(release));
}

async function manyChats(dir: string) {
  const chat = (index: number) => ({
    id: `chat-${index}`,
    messages: [
      { role: 'user', content: 'Hi.' },
      { role: 'assistant', content: `Hello, guest ${index}.` },
    ],
  });
  writeFileSync(
    path.join(dir, 'chats.jsonl'),
    Array.from({ length: 1050 }, (_each, index) => JSON.stringify(chat(index))).join('\n'),
  );
  await stopline(dir, ['check', 'chats.jsonl']);
}

/** A report of real runs, made when a test first asks for it. */
const reportOf = (make) => [
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async ({}, use) => {
    const dir = mkdtempSync(path.join(tmpdir(), 'stopline-report-'));
    mkdirSync(path.join(dir, 'reports'));
    await make(dir);
    await stopline(dir, ['report', '--file', 'reports/all.html']);
    await use({ dir, url: pathToFileURL(path.join(dir, 'reports/all.html')).href });
    rmSync(dir, { recursive: true });
  },
  { scope: 'worker', timeout: 120_000 },
];

export const test = base.extend({
  releases: reportOf(twoReleases),
  revisions: reportOf(twoRevisions),
  hostile: reportOf(hostileReleases),
  large: reportOf(manyChats),
  offline: true,
  /** Fails a test whose page asks for anything but its own file, throws, or breaks its policy. */
  page: async ({ page }, use) => {
    const troubles: string[] = [];
    page.on(
      'request',
      (request) => /^(?:file|data|blob):/.test(request.url()) || troubles.push(request.url()),
    );
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
    await use(page);
    expect(troubles).toEqual([]);
  },
});
