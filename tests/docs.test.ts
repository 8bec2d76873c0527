import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { parseWith } from '../harness/suite/load/schema-problems.js';
import { suiteFile } from '../harness/suite/schema/suite.js';
import { project, ROOT, runSuite, stopline } from './support/cli.js';
import { command, linkPackages, playwright } from './support/playwright-project.js';
import { serve } from './support/server.js';
import { shopPage } from './support/shop.js';

const PAGES = [
  'README.md',
  ...readdirSync(path.join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(path.resolve(ROOT, page), 'utf8');
const blocksOf = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`{3}${language}\\n(.*?)^\`{3}`, 'gms')), ([, code]) => code);
const commandsOf = (page) =>
  blocksOf(page, 'sh').flatMap((block) =>
    block.split('\n').flatMap((line) => /^(?:npx )?stopline ([^#]*)/.exec(line)?.[1].trim() ?? []),
  );

test.each(PAGES)('every link of %s leads somewhere', (page) => {
  const anchorsOf = (file) =>
    Array.from(read(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = Array.from(read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => link).filter(
    (link) => {
      const [target, anchor] = link.split('#');
      const file = target === '' ? page : path.join(path.dirname(page), target);
      return (
        !existsSync(path.join(ROOT, file)) || (anchor !== undefined && !anchorsOf(file).includes(anchor))
      );
    },
  );
  expect(broken).toEqual([]);
});

test.each(PAGES.flatMap((page) => blocksOf(page, 'yaml').map((code, index) => [page, index + 1, code])))(
  'in %s, YAML example %i is valid in a suite',
  (_page, _number, code) => {
    const value = parse(code, { merge: true });
    // An example may start at a suite, a scenario, an expectation, or a list of steps or assertions.
    const inSuite = (scenario) => ({ scenarios: [{ id: 'example', ...scenario }] });
    const places = Array.isArray(value)
      ? [inSuite({ steps: value }), { scenarios: value }, inSuite({ user: 'Hi', expect: { answer: value } })]
      : [value, inSuite(value), inSuite({ user: 'Hi', ...value }), inSuite({ user: 'Hi', expect: value })];
    const problems = places.map((suite) => parseWith(suiteFile, suite).problems ?? []);
    expect(problems).toContainEqual([]);
  },
);

test('every flag in the docs is one that its command has', async () => {
  const lines = PAGES.flatMap(commandsOf).map((line) => line.split(' '));
  expect(lines.length).toBeGreaterThan(15);
  for (const name of new Set(lines.map(([first]) => first))) {
    const { stdout } = await stopline([name, '--help']);
    const flags = lines
      .filter(([first]) => first === name)
      .flatMap((words) => words.filter((word) => word.startsWith('--')));
    expect([
      stdout.startsWith(`Usage: stopline ${name}`),
      flags.filter((flag) => !stdout.includes(`${flag} `)),
    ]).toEqual([true, []]);
  }
});

/** The guide's shop, and a project that has Stopline. */
async function guideProject() {
  const site = await serve({ '/': shopPage({ onConfirm: `post('/api/orders', { item })` }) });
  onTestFinished(() => site.close());
  const dir = project({ 'package.json': { type: 'module' }, 'scenarios/.keep': '' });
  linkPackages(dir);
  const here = (text) => text.replaceAll('http://localhost:3000', site.url);
  const completeGate = () =>
    writeFileSync(path.join(dir, 'scenarios/site.yaml'), here(blocksOf('docs/guide.md', 'yaml')[0]));
  return { site, dir, here, completeGate };
}

test('the guide leads to a verified gate', async () => {
  const { site, dir, here, completeGate } = await guideProject();
  const commands = commandsOf('docs/guide.md');
  let last;
  for (const line of commands) {
    if (line === commands.at(-1)) completeGate();
    last = await stopline(here(line).split(' '), { cwd: dir });
    expect(last.code, `${line}\n${last.stdout}${last.stderr}`).toBe(0);
  }
  expect(last.stdout).toContain(blocksOf('docs/guide.md', 'text')[0].replace(/[\d.]+ s\n/, ''));
  expect(site.writes()).toMatchObject([{ path: '/api/orders' }]);
});

test('the examples of the library and the fixture run', async () => {
  const { dir, completeGate } = await guideProject();
  completeGate();
  for (const code of blocksOf('docs/playwright.md', 'js'))
    writeFileSync(path.join(dir, /^\/\/ (.*)/.exec(code)[1]), code);
  writeFileSync(path.join(dir, 'example.js'), blocksOf('docs/library.md', 'js')[0]);
  const [tests, library] = await Promise.all([playwright(dir), command(dir, process.execPath, 'example.js')]);
  expect(Object.values(tests).map(({ results }) => results[0].status)).toEqual(['passed', 'passed']);
  expect(library).toMatchObject({ code: 0, stdout: expect.stringContaining('Ready to ship') });
});

test('the example of a module answers from its tools, mocked or not', async () => {
  const asking = (id, status, more = {}) => ({
    id,
    user: 'Where is my order?',
    expect: {
      calls: [{ tool: 'find_order' }],
      answer: [{ type: 'equals', value: `Order 4711 is ${status}.` }],
    },
    ...more,
  });
  const { json } = await runSuite(
    {
      agents: { mine: { module: 'agent.mjs' } },
      tools: { find_order: { result: { number: 4711, status: 'shipped' } } },
      scenarios: [
        asking('canned', 'shipped'),
        asking('mocked', 'delayed', {
          mocks: [{ tool: 'find_order', result: { number: 4711, status: 'delayed' } }],
        }),
      ],
    },
    ['--agent', 'mine'],
    { files: { 'agent.mjs': blocksOf('docs/agents.md', 'js').find((code) => code.includes('find_order')) } },
  );
  expect(json.summary).toMatchObject({ passed: 2, failed: 0, notRun: 0 });
});
