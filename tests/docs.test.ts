import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { LAYERS } from '../harness/record/finding.js';
import { parseWith } from '../harness/suite/load/schema-problems.js';
import { suiteFile } from '../harness/suite/schema/suite.js';
import { outcomeOf, project, ROOT, runSuite, stopline } from './support/cli.js';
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
const anchorsOf = (file) =>
  Array.from(read(file).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
/** The examples whose first line is a comment with a file's name. */
const filesOf = (page) =>
  Object.fromEntries(
    [...blocksOf(page, 'yaml'), ...blocksOf(page, 'js')].flatMap((code) => {
      const name = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(code)?.[1];
      return name ? [[name, code]] : [];
    }),
  );

test.each(PAGES)('every link of %s leads somewhere', (page) => {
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

test('every section that a message of the harness points to exists', () => {
  const links = readdirSync(path.join(ROOT, 'harness'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => Array.from(read(`harness/${name}`).matchAll(/(docs\/[\w-]+\.md)#([\w-]+)/g)));
  expect(links).not.toEqual([]);
  expect(links.filter(([, page, anchor]) => !anchorsOf(page).includes(anchor)).map(([link]) => link)).toEqual(
    [],
  );
});

test('the README links to every page', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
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
  const inputSchema = { properties: { item: { type: 'string', examples: ['teapot'] } }, required: ['item'] };
  const site = await serve({ '/': shopPage({ onConfirm: `post('/api/orders', { item })`, inputSchema }) });
  onTestFinished(() => site.close());
  const dir = project({ 'package.json': { type: 'module' }, 'scenarios/.keep': '' });
  linkPackages(dir);
  const here = (text) => text.replaceAll('http://localhost:3000', site.url);
  const completeGate = () =>
    writeFileSync(path.join(dir, 'scenarios/site.yaml'), here(blocksOf('docs/guide.md', 'yaml')[0]));
  return { site, dir, here, completeGate };
}

test('the guide leads to a verified gate', async () => {
  const { site, dir, here } = await guideProject();
  let last;
  for (const line of commandsOf('docs/guide.md')) {
    last = await stopline(here(line).split(' '), { cwd: dir });
    expect(last.code, `${line}\n${last.stdout}${last.stderr}`).toBe(0);
  }
  expect(last.stdout).toContain(blocksOf('docs/guide.md', 'text')[0].replace(/[\d.]+ s\n/, ''));
  const { gates, scenarios } = parse(blocksOf('docs/guide.md', 'yaml')[0]);
  const written = parse(read(path.join(dir, 'scenarios/site.yaml')));
  expect([written.gates, written.scenarios.at(-1)]).toEqual([gates, scenarios[0]]);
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
    {
      files: {
        'agent.mjs': blocksOf('docs/agents.md', 'js').find((code) => code.startsWith('export default')),
      },
    },
  );
  expect(json.summary).toMatchObject({ passed: 2, failed: 0, notRun: 0 });
});

test.concurrent.for([
  ['docs/agents.md', 0],
  ['docs/assertions.md', 0],
  ['docs/contracts.md', 1],
  ['docs/grounding.md', 1],
] as const)('the first example of %s exits with %i, and prints what the page shows', async ([page, code]) => {
  const dir = project({ ...filesOf(page), 'node_modules/.keep': '' });
  const sdk = 'node_modules/@modelcontextprotocol';
  symlinkSync(path.join(ROOT, sdk), path.join(dir, sdk));
  const args = Array.from(commandsOf(page)[0].matchAll(/"(.*?)"|\S+/g), ([word, quoted]) => quoted ?? word);
  expect(await stopline(args, { cwd: dir })).toMatchObject({
    code,
    stdout: expect.stringContaining(blocksOf(page, 'text')[0] ?? '1 passed, 0 failed'),
  });
});

/** Ignores where a card wraps its lines, and the site's port. */
const unwrapped = (card) => card.replace(/[│\s]/g, '').replace(/127\.0\.0\.1:\d+/g, 'HOST');

test.concurrent.for(LAYERS)(
  'the worked failure of the layer %s gives the card that is shown',
  async (layer) => {
    const page = 'docs/failures.md';
    const card = blocksOf(page, 'text')[LAYERS.indexOf(layer)];
    const [, faults = '', args] = /^(?:SITE_FAULTS=(\S+) )?npm start -- (.*)/.exec(
      blocksOf(page, 'sh')[LAYERS.indexOf(layer)],
    )!;
    const dir = project(filesOf(page));
    for (const name of ['scenarios', 'dist']) symlinkSync(path.join(ROOT, name), path.join(dir, name));
    const { json } = outcomeOf(
      await stopline(['run', ...args.split(' '), '--json'], { cwd: dir, env: { SITE_FAULTS: faults } }),
      dir,
    );
    expect(json.records).toMatchObject([{ failureClass: layer, findings: [{}] }]);
    const [{ findings, nextFix }] = json.records;
    const [{ message, check }] = findings;
    expect(unwrapped(card)).toContain(
      unwrapped(`Failure class ${layer} Finding ${message} [${check}] Next fix ${nextFix}`),
    );
  },
);

test("the README's failure is one of those that are run", () => {
  expect(blocksOf('docs/failures.md', 'sh')).toContain(blocksOf('README.md', 'sh')[1]);
  expect(blocksOf('docs/failures.md', 'text')).toContain(blocksOf('README.md', 'text')[0]);
});

test('the step, the check and the importer of the architecture page compile', async () => {
  const page = read('docs/architecture.md').replace(/^ {3}/gm, '');
  const [schema, ...files] = Array.from(page.matchAll(/^```ts\n(.*?)^```/gms), ([, code]) => code);
  const dir = project({ 'package.json': { type: 'module' }, 'tsconfig.json': read('tsconfig.json') });
  cpSync(path.join(ROOT, 'harness'), path.join(dir, 'harness'), { recursive: true });
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'));
  for (const code of files) writeFileSync(path.join(dir, /^\/\/ (.*)/.exec(code)[1]), code);
  const edit = (file, from, to) =>
    writeFileSync(path.join(dir, 'harness', file), read(`harness/${file}`).replace(from, to));
  const typecheck = async () =>
    (await command(dir, path.join(ROOT, 'node_modules/.bin/tsc'), '--noEmit')).stdout;
  edit('suite/schema/step.ts', 'const STEPS = {', `$&${schema}`);
  edit('trace/events.ts', "| 'otlp'", "$& | 'questions'");
  expect((await typecheck()).match(/^harness[^(]+/gm)).toEqual([
    'harness/run/steps/index.ts',
    'harness/suite/steps.ts',
  ]);
  edit('suite/steps.ts', /const LABELS.*/, "$& reload: () => 'reload',");
  edit('run/steps/index.ts', /const HANDLERS.*/, "import { reload } from './reload.js';\n$& reload,");
  expect(await typecheck()).toBe('');
});
