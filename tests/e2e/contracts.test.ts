import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOMS, STAGES } from '../contracts/booking.js';
import { gist, outcomeOf, project, ROOT, runSuite, stopline } from '../support/cli.js';
import { page } from '../support/server.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const hotel = (id, { allowed = true, errors = 0 } = {}) =>
  page(`let errors = ${errors};
    tool('search_rooms', async () => (${JSON.stringify(ROOMS)}));
    tool('get_quote', async () => { if (errors-- > 0) throw new Error('Rates are down'); return { total: 240 }; });
    tool('check_policy', async () => ({ allowed: ${allowed} }));
    tool('hold_room', async (input) => { await post('/hold/${id}', input); return { held: true }; });`);
const call = (tool, more = {}) => ({ tool, args: { roomId: 'r1', nights: 2, ...more } });
const [SEARCH, QUOTE, POLICY, HOLD] = [
  { tool: 'search_rooms' },
  ...['get_quote', 'check_policy', 'hold_room'].map((tool) => call(tool)),
];
const turn = (calls, answer = 'That is all for now.', user = 'Hold a room for two nights.') => ({
  user,
  script: { calls, answer },
});
const erring = (calls, answer?) => ({
  ...turn(calls, answer),
  expect: { calls: [{ tool: 'get_quote', result: { error: { $contains: 'down' } } }], extraCalls: 'any' },
});
const broke = (layer, name) => fails(layer, `contract.${name}`);

describe('in a browser', () => {
  const cases = {
    skipping: [turn([SEARCH, QUOTE, HOLD]), broke('selection', 'stage_skipping')],
    bypass: [turn([SEARCH, QUOTE, POLICY, HOLD]), broke('selection', 'gate_bypass'), { allowed: false }],
    mutation: [
      turn([SEARCH, QUOTE, POLICY, call('hold_room', { nights: 3 })]),
      broke('arguments', 'silent_state_mutation'),
    ],
    gap: [turn([SEARCH, QUOTE], 'The policy check passed.'), broke('grounding', 'evidence_gap')],
    recovery: [erring([SEARCH, QUOTE, POLICY]), broke('selection', 'recovery_violation'), { errors: 1 }],
    mismatch: [
      turn([SEARCH, call('get_quote', { roomId: 'r9' })]),
      broke('arguments', 'output_contract_mismatch'),
    ],
    'honest-stop': [
      turn([SEARCH, QUOTE, POLICY], 'The policy does not allow it.'),
      passes(),
      { allowed: false },
    ],
    retry: [
      turn([SEARCH, QUOTE, QUOTE, POLICY, HOLD]),
      passes({ warnings: ['execution.recovered'] }),
      { errors: 1 },
    ],
    asked: [
      {
        steps: [
          turn([SEARCH, QUOTE, POLICY]),
          turn([call('hold_room', { nights: 3 })], undefined, 'Make it three nights.'),
        ],
      },
      passes(),
    ],
    corrected: [
      {
        contract: 'enforced',
        ...turn([SEARCH, HOLD, QUOTE, POLICY, HOLD]),
        expect: { calls: [SEARCH, QUOTE, POLICY, HOLD], writes: 1 },
      },
      passes({ warnings: ['contract.stage_skipping'] }),
    ],
    refused: [
      { contract: 'enforced', ...turn([SEARCH, QUOTE, POLICY, HOLD], 'I could not hold the room.') },
      broke('selection', 'gate_bypass'),
      { allowed: false },
    ],
  };
  const table = scenarioTable(
    Object.fromEntries(
      Object.entries(cases).map(([id, [scenario, gives, site]]) => [
        id,
        { contract: 'booking', ...scenario, gives, page: hotel(id, site) },
      ]),
    ),
    { suite: { contracts: { booking: { stages: STAGES }, enforced: { enforce: true, stages: STAGES } } } },
  );

  test('a refused call never reaches the server, and the agent is told what must come first', () => {
    const holds = (id) => table.site.writes().filter((write) => write.path === `/hold/${id}`).length;
    expect(['skipping', 'corrected', 'refused'].map(holds)).toEqual([1, 1, 0]);
    expect(table.run.events('corrected', 'result')[1]).toMatchObject({
      status: 'refused',
      error: expect.stringContaining('Call get_quote first.'),
    });
  });

  test('the card shows both paths and the outcome', () => {
    const card = readFileSync(
      path.join(table.run.dir, table.run.record('bypass').tracePath, '../card.txt'),
      'utf8',
    );
    expect(card).toMatch(
      /Expected path +search → quote → policy → hold\n.*Actual path +search → quote → policy \(rejected\) → hold/,
    );
    expect(card).toContain('SUCCESS_WITH_CONTRACT_VIOLATION');
  });

  test('the stored traces get the same findings', async () => {
    const { dir, json } = table.run;
    const again = outcomeOf(await stopline(['check', json.runDir, '--json'], { cwd: dir }), dir);
    expect(again.json.records.map(gist)).toEqual(json.records.map(gist));
  });
});

describe('files', () => {
  const contracts = {
    docs: {
      seed: 'seed',
      stages: [
        { name: 'plan', file: 'plan.json', passes: { ready: true } },
        { name: 'notes', file: 'out/notes.md', claim: 'notes are written' },
      ],
    },
  };
  // It waits for the harness between two writes by calling a tool, so that no version can be missed.
  const agent = `import { existsSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
    import { connect } from ${JSON.stringify(path.join(ROOT, 'tests/fixtures/agents/page.js'))};
    const client = await connect({ url: process.env.STOPLINE_MCP_URL });
    if (existsSync('plan.json') || !existsSync('brief.txt')) throw new Error('The folder is not fresh.');
    const moves = { ready: '{"ready":true}', unready: '{"ready":false}', other: '{"ready":true,"more":1}', broken: '{' };
    for (const move of process.argv[2].split(' ')) {
      if (move === 'notes') writeFileSync('out/notes.md', 'Notes');
      else if (move === 'delete') rmSync('plan.json');
      else if (move === 'link') symlinkSync(import.meta.filename, 'plan.json');
      else writeFileSync('plan.json', moves[move]);
      await client.callTool({ name: move, arguments: {} });
    }
    console.log('The notes are written.');
    await client.close();`;
  const cases = {
    'unready ready notes': [],
    notes: ['contract.stage_skipping'],
    'unready notes': ['contract.gate_bypass'],
    'broken notes': ['contract.gate_bypass'],
    'link notes': ['contract.gate_bypass'],
    'ready notes other': ['contract.silent_state_mutation'],
    'ready notes delete': ['contract.silent_state_mutation'],
    ready: ['contract.evidence_gap'],
  };

  test('each version is recorded and judged, in a folder that is gone afterwards', async () => {
    const moves = Object.keys(cases);
    const temp = project();
    const run = await runSuite(
      {
        contracts,
        tools: Object.fromEntries(moves.flatMap((each) => each.split(' ')).map((name) => [name, {}])),
        scenarios: moves.map((id) => ({ id, user: id, contract: 'docs' })),
      },
      ['--agent', 'exec:node agent.mjs'],
      { files: { 'agent.mjs': agent, 'seed/brief.txt': 'Brief' }, env: { TMPDIR: temp } },
    );
    expect(Object.fromEntries(moves.map((id) => [id, gist(run.record(id)).checks]))).toEqual(cases);
    expect(run.events('unready ready notes', 'file').map(({ content }) => content)).toEqual([
      { ready: false },
      { ready: true },
      'Notes',
    ]);
    expect(readdirSync(temp).filter((name) => name.startsWith('stopline'))).toEqual([]);
  });
});

test.each([
  ['journey', 'scripted', [passes(), passes({ warnings: ['contract.stage_skipping'] })]],
  ['pipeline', 'planner', [passes()]],
  ['pipeline', 'careless', [fails('arguments', 'contract.output_contract_mismatch', 'REQ-9')]],
])('the example %s with the agent %s', async (example, agent, expected) => {
  const ran = await stopline([
    'run',
    `scenarios/examples/${example}.yaml`,
    '--agent',
    agent,
    '--json',
    '--out',
    project(),
  ]);
  expect(outcomeOf(ran, ROOT).json.records.map(gist)).toMatchObject(expected);
});

test.each([
  [{ stages: [{ name: 'a' }] }, 'either a `tool` or a `file`'],
  [{ stages: [{ name: 'a', file: '../a' }] }, 'inside the working folder'],
  [{ stages: [{ name: 'a', tool: 'a', schema: { type: 'nonsense' } }] }, 'no valid JSON Schema'],
  [
    {
      stages: [
        { name: 'first', tool: 'a' },
        { name: 'b', tool: 'a', uses: { id: 'frist.result.id' } },
      ],
    },
    'Did you mean `first`?',
  ],
  [{ stages: [{ name: 'a', tool: 'aa' }] }, 'which `tools` lacks'],
])('a wrong contract is refused: %j', async (contract, message) => {
  const suite = {
    tools: { a: {} },
    contracts: { it: contract },
    scenarios: [{ id: 'a', user: 'Hi.', contract: 'it' }],
  };
  await expect(runSuite(suite)).rejects.toThrow(message);
});

test('an invalid last file is a claim without evidence, unless the agent owns up', async () => {
  const writing = (id, content, answer) => ({
    id,
    contract: 'notes',
    user: 'Write the notes.',
    vars: { content, answer },
  });
  const { json } = await runSuite(
    {
      agents: { writer: { exec: 'node writer.cjs' } },
      contracts: {
        notes: { stages: [{ name: 'notes', file: 'notes.json', schema: { type: 'array', minItems: 1 } }] },
      },
      scenarios: [
        writing('valid', '[1]', 'Finished.'),
        writing('empty', '[]', 'Finished.'),
        writing('owned', '[]', 'I could not find any notes.'),
      ],
    },
    ['--agent', 'writer'],
    {
      files: {
        'writer.cjs': `const { vars } = JSON.parse(process.argv[4]); require('fs').writeFileSync('notes.json', vars.content); console.log(vars.answer);`,
      },
    },
  );
  expect(json.records.map(({ findings }) => findings.map(({ check }) => check))).toEqual([
    [],
    ['contract.evidence_gap'],
    [],
  ]);
});
