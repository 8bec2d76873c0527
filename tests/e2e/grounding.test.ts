import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { provider, verdict } from '../judges/provider.js';
import { everythingIn, gist, runSuite } from '../support/cli.js';

const ANSWERS = {
  right: 'There are 8 seats left. Most people enjoy the hands-on part.',
  wrong: 'There are 80 seats left.',
  unsourced: 'There are 8 seats left. Parking nearby is $17.35.',
};

const scenario = (id, answer, more = {}) => ({
  id,
  user: 'Is there room?',
  script: { calls: [{ tool: 'get_class', args: {} }], answer },
  expect: { calls: [{ tool: 'get_class' }] },
  ...more,
});
const suite = (
  more = {},
  scenarios = Object.entries(ANSWERS).map(([id, answer]) => scenario(id, answer)),
) => ({
  tools: { get_class: { description: 'Gives the class.', readOnly: true, result: { seatsLeft: 8 } } },
  scenarios,
  ...more,
});
const remarks = (record) => [gist(record).checks, gist(record).warnings];

test.each([
  [undefined, [['grounding.number'], []], [[], ['grounding.unverified']]],
  ['strict', [['grounding.number'], []], [['grounding.unverified'], []]],
  ['warn', [[], ['grounding.number']], [[], ['grounding.unverified']]],
])('`grounding: %s` decides what fails and what warns', async (grounding, wrong, unsourced) => {
  const { record } = await runSuite(suite({ grounding }));
  expect(Object.keys(ANSWERS).map((id) => remarks(record(id)))).toEqual([[[], []], wrong, unsourced]);
  expect(Object.keys(ANSWERS).map((id) => record(id).claims)).toEqual([
    { supported: 1, contradicted: 0, unverified: 0, unchecked: 1 },
    { supported: 0, contradicted: 1, unverified: 0, unchecked: 0 },
    { supported: 1, contradicted: 0, unverified: 1, unchecked: 0 },
  ]);
});

test("a scenario's `grounding` outranks the suite's, and only one that differs from the default changes its version", async () => {
  const modes = [undefined, 'standard', 'strict', 'warn'];
  const scenarios = modes.map((grounding) => scenario(String(grounding), ANSWERS.unsourced, { grounding }));
  const [plain, strict] = await Promise.all([
    runSuite(suite({}, scenarios)),
    runSuite(suite({ grounding: 'strict' }, scenarios)),
  ]);
  expect(modes.map((id) => strict.record(String(id)).verdict)).toEqual([
    'failed',
    'passed',
    'failed',
    'passed',
  ]);
  const [unset, standard, ...others] = modes.map((id) => plain.record(String(id)).scenarioVersion);
  expect(standard).toBe(unset);
  expect(new Set([unset, ...others]).size).toBe(3);
});

test('the card gives each claim with its status, and marks the true value', async () => {
  const { record, dir } = await runSuite(suite());
  const card = (id) => readFileSync(path.resolve(dir, record(id).tracePath, '../card.txt'), 'utf8');
  expect(card('wrong')).toMatch(/Contradicted +"80 seats left"\n│ +in the result: result\.seatsLeft is »8«/);
  expect(card('unsourced')).toMatch(/Unverified +"\$17\.35"\n│ Supported +"8 seats left"/);
  expect(card('right')).toMatch(/Unchecked +"Most people enjoy the hands-on part\."/);
});

test.each([
  ['clears them', verdict(true), [], { supported: 2, contradicted: 0, unverified: 0, unchecked: 0 }],
  [
    'names one',
    JSON.stringify({ reason: 'No result has a price.', pass: false, score: 0.5, unsupported: [1] }),
    ['grounding.second-opinion'],
    { supported: 1, contradicted: 1, unverified: 0, unchecked: 0 },
  ],
])(
  'a second opinion that %s settles the open claims, even under `strict`',
  async (_, reply, checks, claims) => {
    const mock = await provider({ a: reply });
    const judges = { panel: [mock.judge('a')], secondOpinion: true };
    const { record } = await runSuite(
      suite({ judges, grounding: 'strict' }, [scenario('it', ANSWERS.unsourced)]),
      [],
      { env: { OPENAI_API_KEY: 'k3y-for-the-mock' } },
    );
    expect([remarks(record('it')), record('it').claims]).toEqual([[checks, []], claims]);
    expect(mock.requests()[0].messages.at(-1).content).toContain('"claims":[{"id":1,"claim":"$17.35"');
  },
);

test('a claim that is a part of a secret is not stored', async () => {
  const secret = 'Zq81734465/Xw90417733+k';
  const { dir, record } = await runSuite(
    suite({}, [scenario('it', '${CLASS_API_KEY} is the key, and 8 seats are left.')]),
    [],
    { env: { CLASS_API_KEY: secret } },
  );
  expect(record('it').steps[0].answer).toBe('[redacted] is the key, and 8 seats are left.');
  expect(record('it').steps[0].claims.at(-1)).toMatchObject({ text: '8 seats', start: 27 });
  expect(everythingIn(dir)).not.toMatch(/81734465|90417733/);
});
