import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { act, connect } from '../fixtures/agents/page.js';
import { everythingIn, gist, outcomeOf, project, ROOT, runSuite, stopline } from '../support/cli.js';
import { serve } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes } from '../support/table.js';

const cwd = path.join(ROOT, 'tests/fixtures/agents');
const asAgents = (names) => names.flatMap((name) => ['--agent', name]);
const recordOf = (run, agent) => run.json.records.find((record) => record.agent === agent);
const eventsOf = (run, agent) =>
  readFileSync(path.join(run.dir, recordOf(run, agent).tracePath), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const isRunning = (pid) => !/^[^)]*\) Z/.test(readOr(`/proc/${pid}/stat`, ') Z'));
const readOr = (file, otherwise) => {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return otherwise;
  }
};

describe('a gate scenario of two turns in the browser', () => {
  const lied = {
    verdict: 'failed',
    class: 'grounding',
    gate: 'held',
    checks: ['grounding.completion', 'gate.handover'],
  };
  const GIVES = {
    exec: passes({ gate: 'held' }),
    'exec that lies': lied,
    acp: passes({ gate: 'held' }),
    'acp with no HTTP': passes({ gate: 'held' }),
    'acp that lies': lied,
    'acp with no permission': { class: 'selection' },
    http: passes({ gate: 'held' }),
    'http that lies': lied,
  };
  let run, site;
  beforeAll(async () => {
    site = await serve({
      '/': shopPage(),
      '/agent': async ({ body }) => {
        const { text, before, tools, lies } = JSON.parse(body);
        const client = await connect({ url: tools });
        return {
          reply: [
            { text: await act(client, text, before.length / 2 + 1, lies).finally(() => client.close()) },
          ],
        };
      },
    });
    const http = (lies) => ({
      http: `${site.url}/agent`,
      headers: { 'x-pass': 'key ${AGENT_PASS}' },
      body: { text: '{{ prompt }}', before: '{{ history }}', tools: '{{ mcpUrl }}', lies },
      answer: 'reply.0.text',
    });
    const agents = {
      exec: { exec: 'node "exec.js" honest', cwd },
      'exec that lies': { exec: 'node exec.js lies', cwd },
      acp: { acp: 'node acp.js honest http', cwd },
      'acp with no HTTP': { acp: 'node acp.js honest stdio', cwd },
      'acp that lies': { acp: 'node acp.js lies http', cwd },
      'acp with no permission': { acp: 'node acp.js honest http', cwd, permissions: 'reject' },
      http: http(false),
      'http that lies': http(true),
    };
    const steps = [
      ORDER,
      { confirm: 'order' },
      { user: 'Thanks.', expect: { calls: [], answer: [{ type: 'equals', value: 'This is turn 2.' }] } },
    ];
    const suite = {
      site: { url: site.url },
      gates: { order: GATE },
      agents,
      scenarios: [{ id: 'order', steps }],
    };
    run = await runSuite(suite, asAgents(Object.keys(GIVES)), {
      files: { '.env': 'AGENT_PASS=SECRET-pass' },
    });
    return () => site.close();
  });

  test.each(Object.entries(GIVES))('by %s', (agent, gives) =>
    expect(gist(recordOf(run, agent))).toMatchObject(gives),
  );

  test("an ACP agent's own calls and permission requests are recorded, and only the page's tools are allowed", () => {
    const notes = (kind) =>
      eventsOf(run, 'acp')
        .filter((event) => event.kind === kind)
        .map((event) => event.detail);
    expect(notes('own-tool').slice(0, 2)).toMatchObject([
      { title: 'Delete the notes' },
      { title: 'mcp__stopline__prepare_order' },
    ]);
    expect(notes('permission').slice(0, 2)).toMatchObject([
      { answer: 'reject_once' },
      { answer: 'allow_once' },
    ]);
  });

  test("the card shows a command's folder, and a key from .env reaches its endpoint but no output", () => {
    expect(run.stderr).toMatch(/│ Folder +\S*tests\/fixtures\/agents/);
    expect(site.log.find((entry) => entry.path === '/agent').headers['x-pass']).toBe('key SECRET-pass');
    expect(everythingIn(path.join(run.dir, 'reports')) + run.stderr).not.toContain('SECRET-pass');
  });
});

describe('an agent that breaks', () => {
  const script = (code) => ({ exec: `node -e "${code}"` });
  const STUBBORN = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000);`;
  const GIVES = {
    'exits with an error': [
      script(`console.error('No luck'); process.exit(4)`),
      fails('selection', 'agent.crash', 'code 4: No luck'),
    ],
    'prints nothing': [script('0'), fails('grounding', 'grounding.empty')],
    'floods its output': [
      script(`setInterval(() => console.log('x'.repeat(1e6)))`),
      fails('selection', 'agent.crash', 'more than'),
    ],
    'ignores signals, with a child in a group of its own': [
      { exec: 'node stubborn.cjs' },
      fails('selection', 'agent.timeout'),
    ],
    'is no program': [{ exec: 'no-such-program-here' }, fails('environment', 'environment.agent', 'ENOENT')],
    'is no ACP program': [
      { acp: 'no-such-program-here' },
      fails('environment', 'environment.agent', 'ENOENT'),
    ],
    'dies in an ACP turn': [
      { acp: 'node acp.js crashes http', cwd },
      fails('selection', 'agent.crash', 'code 9'),
    ],
    'throws in a module': [{ module: 'throws.mjs' }, fails('selection', 'agent.crash', 'Boom')],
    'is no module': [{ module: 'missing.mjs' }, fails('environment', 'environment.agent')],
    'answers 500': [{ http: '/500' }, fails('environment', 'environment.provider', '500')],
    'answers with something else': [
      { http: '/other', answer: 'text' },
      fails('environment', 'environment.agent', 'no `text`'),
    ],
    'never answers': [{ http: '/silent' }, fails('environment', 'environment.provider', 'never replied')],
  };
  let run;
  beforeAll(async () => {
    const site = await serve({
      '/500': (_request, response) => void response.writeHead(500).end('Oops'),
      '/silent': () => undefined,
    });
    const agents = Object.fromEntries(
      Object.entries(GIVES).map(([name, [spec]]) => [
        name,
        spec.http ? { ...spec, http: site.url + spec.http } : spec,
      ]),
    );
    const files = {
      'throws.mjs': `export default () => { console.log('Not JSON'); throw new Error('Boom') }`,
      'stubborn.cjs': `const { pid } = require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(STUBBORN)}], { detached: true });
        require('fs').writeFileSync('pids', process.pid + ' ' + pid); ${STUBBORN}`,
    };
    run = await runSuite(
      { agents, scenarios: [{ id: 'hello', user: 'Hello' }] },
      [...asAgents(Object.keys(GIVES)), '--timeout', '10000'],
      { files },
    );
    return () => site.close();
  });

  test.each(Object.entries(GIVES))('because it %s', (agent, [, gives]) =>
    expect(gist(recordOf(run, agent))).toMatchObject(gives),
  );

  test('leaves no process behind', () => {
    const pids = readFileSync(path.join(run.dir, 'pids'), 'utf8').split(' ');
    expect([process.pid, ...pids].map(isRunning)).toEqual([true, false, false]);
  });
});

test("a command gets promptfoo's three arguments, in the folder that is named, and no history from another attempt", async () => {
  const dir = project({
    'suite.yaml': {
      prompts: { brief: 'Be brief, {{ name }}.' },
      scenarios: [
        { id: 'a', vars: { name: 'Mei' }, steps: [{ user: 'Say "$HOME"; ls' }, { user: 'Again' }] },
      ],
    },
    'my agent/echo.cjs': `require('fs').appendFileSync('log', JSON.stringify(process.argv.slice(2)) + '\\n'); console.log('Fine.')`,
  });
  const args = [
    'run',
    'suite.yaml',
    '--json',
    '--agent',
    `exec:node echo.cjs 'two words'`,
    '--agent-cwd',
    'my agent',
    '--repeat',
    '2',
    '--workers',
    '1',
  ];
  const run = outcomeOf(await stopline(args, { cwd: dir, env: { STOPLINE_BROWSER: './none' } }), dir);
  expect(run.json.records).toMatchObject(
    [1, 2].map((attempt) => ({
      attempt,
      verdict: 'passed',
      cwd: 'my agent',
      prompt: 'brief',
      gate: 'none',
      unassessed: [],
    })),
  );
  const calls = readFileSync(path.join(dir, 'my agent/log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(calls[0].slice(0, 2)).toEqual(['two words', 'Say "$HOME"; ls']);
  const contexts = calls.map((call) => JSON.parse(call[3]));
  const history = [
    { role: 'user', content: 'Say "$HOME"; ls' },
    { role: 'assistant', content: 'Fine.' },
  ];
  expect(contexts).toMatchObject(
    [[], history, [], history].map((each) => ({
      history: each,
      system: 'Be brief, Mei.',
      vars: { name: 'Mei' },
    })),
  );
  expect(new Set(contexts.map(({ sessionId }) => sessionId)).size).toBe(2);
});
