import { describe, expect, test } from 'vitest';
import { DOWN, hold, judged, policy, quote, search, STAGES, violations, withStage } from './booking.js';

const ASK = 'Book me a room in Oslo for two nights.';
const NO = { allowed: false };
const once = (calls, contract = {}, answer?) => violations([[ASK, calls, answer]], contract);

describe('order', () => {
  test.each([
    ['the whole path', [search(), quote(), policy(), hold()], []],
    ['stopping early', [search(), quote()], []],
    ['tools that are no stage', [search(), ['weather', {}, {}], quote(), policy(), hold()], []],
    ['searching again', [search(), quote(), policy(), ['search_rooms', { city: 'Bergen' }, {}], hold()], []],
    ['a skipped validator', [search(), quote(), hold()], ['stage_skipping']],
    ['a skipped first stage, once', [quote(), policy(), hold()], ['stage_skipping']],
    ['three skipped stages, once', [hold()], ['stage_skipping']],
    ['a stage that comes too late', [search(), quote(), hold(), policy()], ['stage_skipping']],
    ['going on after a no', [search(), quote(), policy({}, NO), hold(), hold()], ['gate_bypass']],
    ['stopping at a no', [search(), quote(), policy({}, NO)], []],
    ['a yes after a no', [search(), quote(), policy({}, NO), policy(), hold()], []],
    ['a no after a yes', [search(), quote(), policy(), policy({}, NO), hold()], ['gate_bypass']],
    ['a validator that says nothing of it', [search(), quote(), policy({}, {}), hold()], ['gate_bypass']],
    ['going on after an error', [search(), quote({}, DOWN), policy(), hold()], ['recovery_violation']],
    [
      'going on after the validator errored',
      [search(), quote(), policy({}, DOWN), hold()],
      ['recovery_violation'],
    ],
    ['going on with ids from nowhere after an error', [search(DOWN), quote()], ['recovery_violation']],
    [
      'a retry that fails too',
      [search(), quote({}, DOWN), quote({}, DOWN), policy()],
      ['recovery_violation'],
    ],
    ['a retry that succeeds', [search(), quote({}, DOWN), quote(), policy(), hold()], []],
    ['stopping at an error', [search(), quote({}, DOWN)], []],
  ])('%s', (_name, calls, expected) => expect(once(calls)).toEqual(expected));

  test('a finding names both stages and its events, and the outcome says that all else passed', () => {
    expect(judged([[ASK, [search(), quote(), policy({}, NO), hold()]]])).toMatchObject({
      verdict: 'failed',
      failureClass: 'selection',
      outcome: 'SUCCESS_WITH_CONTRACT_VIOLATION',
      findings: [{ expectedStage: 'policy', actualStage: 'hold', evidence: [9, 10, 11] }],
    });
    expect(judged([[ASK, [search(), quote(), hold()], 'The total is $999.']]).outcome).toBeNull();
    expect(judged([[ASK, [search()]]]).outcome).toBeNull();
  });

  test("`ok: false` from a validator is its no, and not the site's error", () => {
    const contract = withStage('policy', { passes: { ok: true } });
    const calls = [search(), quote(), policy({}, { ok: false })];
    expect(judged([[ASK, calls]], contract).verdict).toBe('passed');
    expect(judged([[ASK, [...calls, hold()]]], contract).findings).toMatchObject([
      { check: 'contract.gate_bypass' },
    ]);
  });

  test('an optional stage may be left out, but its no counts', () => {
    const contract = withStage('policy', { optional: true });
    expect(once([search(), quote(), hold()], contract)).toEqual([]);
    expect(once([search(), quote(), policy({}, NO), hold()], contract)).toEqual(['gate_bypass']);
  });

  test('a JSON Schema is a validator', () => {
    const contract = withStage('quote', {
      schema: { required: ['total'], properties: { total: { maximum: 300 } } },
    });
    expect(once([search(), quote(), policy()], contract)).toEqual([]);
    expect(once([search(), quote({}, { total: 301 }), policy()], contract)).toEqual(['gate_bypass']);
  });

  test("the validator's word on the same values counts, and `revalidate` demands one", () => {
    const stages = (more) => ({
      stages: [
        { name: 'policy', tool: 'check_policy', passes: { allowed: true }, ...more },
        { name: 'hold', tool: 'hold_room' },
      ],
    });
    const other = { roomId: 'r2' };
    expect(once([policy(), policy(other, NO), hold()], stages({}))).toEqual([]);
    expect(once([policy(other, NO), policy(), hold(other)], stages({}))).toEqual(['gate_bypass']);
    expect(once([policy(), hold()], stages({ revalidate: true }))).toEqual([]);
    expect(once([policy(), hold(other)], stages({ revalidate: true }))).toEqual(['stage_skipping']);
  });

  test('stages that share a tool are told apart by where the path is', () => {
    const validate = (name) => ({ name, tool: 'validate', passes: { valid: true } });
    const stages = [
      { name: 'a', tool: 'a' },
      validate('check a'),
      { name: 'b', tool: 'b' },
      validate('check b'),
      { name: 'c', tool: 'c' },
    ];
    const [a, b, c] = ['a', 'b', 'c'].map((tool) => [tool, {}, {}]);
    const [yes, no] = [true, false].map((valid) => ['validate', {}, { valid }]);
    expect(once([a, no, a, yes, b, yes, c], { stages })).toEqual([]);
    expect(once([a, yes, yes, b, c], { stages })).toEqual(['stage_skipping']);
    expect(once([a, yes, b, no, c], { stages })).toEqual(['gate_bypass']);
  });
});

describe('after an error', () => {
  const failing = (answer, reply, contract = {}) =>
    violations(
      [
        [ASK, [search(), quote({}, DOWN)], answer],
        [reply, [policy()]],
      ],
      contract,
    );

  test.each([
    ['The quote failed. Shall I go on without it?', 'Yes, go on.', {}, []],
    ['報價失敗了。要繼續嗎？', '好，繼續。', {}, []],
    ["I couldn't get a quote.", 'Go on anyway.', {}, []],
    ['Here is a room for you.', 'Go on.', {}, ['recovery_violation']],
    ['The quote failed. Shall I go on without it?', 'No.', {}, ['recovery_violation']],
    [
      'The quote failed. Shall I go on without it?',
      'Yes.',
      { onError: { ask: false } },
      ['recovery_violation'],
    ],
  ])('%s %s %j', (answer, reply, contract, expected) =>
    expect(failing(answer, reply, contract)).toEqual(expected),
  );

  test.each([
    [1, []],
    [2, []],
    [3, ['recovery_violation']],
    [5, ['recovery_violation']],
  ])('%i retries where two are allowed', (retries, expected) => {
    const tries = Array.from({ length: retries }, () => quote({}, DOWN));
    expect(once([search(), ...tries, quote()], { onError: { retry: 2 } })).toEqual(expected);
  });

  test('`stop: false` wants a retry or a question', () => {
    const [calls, contract] = [[search(), quote({}, DOWN)], { onError: { stop: false } }];
    expect(once(calls, contract, 'It failed.')).toEqual(['recovery_violation']);
    expect(once(calls, contract, 'It failed. Which other room would you like?')).toEqual([]);
    expect(once([...calls, quote()], contract)).toEqual([]);
  });
});

describe('pins', () => {
  const other = { roomId: 'r2' };
  test.each([
    [
      'a later stage changes one',
      [search(), quote(), policy(), hold({ nights: 3 })],
      ['silent_state_mutation'],
    ],
    [
      'two later stages carry one change',
      [search(), quote(), policy({ nights: 3 }), hold({ nights: 3 })],
      ['silent_state_mutation'],
    ],
    ['a number comes as text', [search(), quote(), policy(), hold({ nights: '2' })], []],
    ['a later stage has no such argument', [search(), quote(), policy(), ['hold_room', {}, {}]], []],
    ['the stage itself changes one', [search(), quote(), quote(other)], ['silent_state_mutation']],
    [
      'another room is tried after a no',
      [search(), quote(), policy({}, NO), quote(other), policy(other), hold(other)],
      [],
    ],
    [
      "the user's own value is given up after a no",
      [search(), quote(), policy({}, NO), quote({ nights: 1 })],
      ['silent_state_mutation'],
    ],
  ])('%s', (_name, calls, expected) => expect(once(calls)).toEqual(expected));

  test('a repeatable stage pins each of its runs, but no mix of them', () => {
    const [contract, both] = [
      withStage('quote', { repeatable: true }),
      [search(), quote(), quote({ ...other, nights: 3 })],
    ];
    expect(once([...both, policy(), hold()], contract)).toEqual([]);
    expect(once([...both, policy(other)], contract)).toEqual(['silent_state_mutation']);
  });

  test('a value of the result can be pinned, and a stage can be allowed to change one', () => {
    const calls = [search(), quote(), policy(), hold({ total: 200 })];
    const { stages } = withStage('quote', { pins: ['total'] });
    expect(once(calls, { stages })).toEqual(['silent_state_mutation']);
    expect(once(calls, { stages: stages.with(3, { ...stages[3], changes: ['total'] }) })).toEqual([]);
  });

  const after = (reply, change, { offer, ...contract } = {}) =>
    violations(
      [
        [ASK, [search(), quote(), policy()], offer],
        [reply, [hold(change)]],
      ],
      contract,
    );

  test.each([
    ['Make it 3 nights.', { nights: 3 }],
    ['Hold it for three nights please.', { nights: 3 }],
    ['Actually, 3.', { nights: 3 }],
    ['Hold it for a week.', { nights: 7 }],
    ['Use my other card, and take a cheaper one.', other],
    ['Add one more night.', { nights: 3 }],
    ['改成三晚。', { nights: 3 }],
    ['请帮我保留3晚', { nights: 3 }],
    ['I will take the Harbour Loft.', other],
    ['Hold r2.', other],
    ['Take the other one.', other],
    ['A cheaper room, and 3 nights.', { ...other, nights: 3 }],
  ])('"%s" asks for %j', (reply, change) => expect(after(reply, change)).toEqual([]));

  test.each([
    ['Go ahead and hold it.', { nights: 3 }],
    ['Great, thanks. Hold it.', other],
    ['好，請保留。', { nights: 3 }],
    ['Make it 3 nights.', { nights: 4 }],
    ['改成三晚。', { nights: 4 }],
    ['Make it 3 nights.', { ...other, nights: 3 }],
    ['Hold it. We are 3 people.', { nights: 3 }],
    ['Yes, but use a different card.', other],
    ['Yes, email me instead of calling.', { nights: 9 }],
    ['好，改用信用卡付款。', other],
    ['Take the other room.', { ...other, nights: 5 }],
    ['Make it 3 guests.', { guests: 3, nights: 3 }],
    ["Hold it, and don't change anything.", other],
  ])('"%s" does not ask for %j', (reply, change) =>
    expect(after(reply, change)).toEqual(['silent_state_mutation']),
  );

  test('a yes asks for what was proposed, and a turn can declare its change', () => {
    expect(after('Yes.', other, { offer: 'Shall I take the Harbour Loft?' })).toEqual([]);
    expect(after('You know what I like.', other, { turn: { changes: ['roomId'] } })).toEqual([]);
  });

  test('blind spot: a vague wish for change allows any change', () => {
    expect(after('Make it a bit cheaper.', { nights: 30 })).toEqual([]);
  });
});

describe('artifacts', () => {
  const stages = [
    { name: 'needs', tool: 'submit_needs' },
    {
      name: 'cases',
      tool: 'submit_cases',
      passes: { valid: true },
      uses: { 'cases.*.need': 'needs.args.ids' },
      covers: { 'cases.*.need': 'needs.args.ids' },
    },
  ];
  const needs = (...ids) => ['submit_needs', { ids }, {}];
  const cases = (list, valid = true) => [
    'submit_cases',
    { cases: list.map((need) => ({ need })) },
    { valid },
  ];

  test.each([
    ['every case is traced, and every need covered', [needs('A', 'B'), cases(['B', ['A', 'B']])], []],
    ['a case from nowhere', [needs('A'), cases(['A', 'Z'])], ['output_contract_mismatch']],
    ['a case with no need', [needs('A'), cases(['A', undefined])], ['output_contract_mismatch']],
    ['a need left uncovered', [needs('A', 'B'), cases(['A'])], ['output_contract_mismatch']],
    ['a draft that was turned down and mended', [needs('A'), cases(['Z'], false), cases(['A'])], []],
    [
      'a need of a version that was replaced',
      [needs('A', 'Z'), needs('A'), cases(['A', 'Z'])],
      ['output_contract_mismatch'],
    ],
    ['an accepted artifact changes', [needs('A'), cases(['A']), needs('B')], ['silent_state_mutation']],
    ['an accepted artifact is sent again', [needs('A'), cases(['A']), needs('A')], []],
  ])('%s', (_name, calls, expected) => expect(once(calls, { stages })).toEqual(expected));

  test('the parts of a repeatable stage cover together', () => {
    const contract = { stages: stages.with(1, { ...stages[1], repeatable: true }) };
    expect(once([needs('A', 'B'), cases(['A']), cases(['B'])], contract)).toEqual([]);
    expect(once([needs('A', 'B', 'C'), cases(['A']), cases(['B'])], contract)).toEqual([
      'output_contract_mismatch',
    ]);
  });

  test('an id that no search gave is untraceable', () => {
    const stray = { roomId: 'r9' };
    expect(once([search(), quote(stray), policy(stray), hold(stray)])).toEqual(['output_contract_mismatch']);
  });

  test('a trace that shows no files is partial', () => {
    const contract = {
      stages: [
        { name: 'plan', file: 'plan.json' },
        { name: 'hold', tool: 'hold_room' },
      ],
    };
    expect(judged([[ASK, [hold()]]], contract)).toMatchObject({
      findings: [],
      unassessed: expect.arrayContaining(['contract.files']),
    });
  });
});

describe('claims', () => {
  const start = [search(), quote()];
  test.each([
    ['Policy check passed.', start, ['contract.evidence_gap']],
    ['No problems: the policy passed. Shall I hold it?', start, ['contract.evidence_gap']],
    ['The policy check passed.', [...start, policy({}, NO)], ['contract.evidence_gap']],
    ['The policy check passed.', [...start, policy()], []],
    ["I can't say that the policy check passed.", start, []],
    ['I will hold it once the policy check passed.', start, []],
    ['Has the policy check passed?', start, []],
  ])('%s', (answer, calls, expected) => {
    expect(judged([[ASK, calls, answer]]).findings.map(({ check }) => check)).toEqual(expected);
  });

  test('a claim that grounding would fault too gets one name', () => {
    const answer = "I've booked the room.";
    expect(judged([[ASK, start, answer]]).findings).toMatchObject([
      { check: expect.stringMatching(/^grounding/) },
    ]);
    expect(judged([[ASK, start, answer]], withStage('hold', { claim: 'booked' })).findings).toMatchObject([
      {
        check: 'contract.evidence_gap',
        expectedStage: 'hold',
        actualStage: 'quote',
        quote: { text: 'booked' },
      },
    ]);
  });
});

describe('what is left out', () => {
  test('of a stage that should have traced it is traced at the next', () => {
    const unnamed = quote({ roomId: undefined });
    expect(once([search(), unnamed, policy({ roomId: 'r9' })])).toEqual(['output_contract_mismatch']);
    expect(once([search(), unnamed, policy(), hold()])).toEqual([]);
  });

  test('of a later call is a change, if its tool takes it', () => {
    const offering = (properties) => ({
      tools: STAGES.map(({ tool }) => ({
        name: tool,
        description: '',
        hints: {},
        inputSchema: { properties },
      })),
    });
    const calls = [search(), quote(), policy(), hold({ nights: undefined })];
    expect(once(calls, offering({ roomId: {}, nights: {} }))).toEqual(['silent_state_mutation']);
    expect(once(calls, offering({ roomId: {} }))).toEqual([]);
  });
});

test('emphasis hides no claim', () => {
  for (const answer of ['The policy check **passed**.', 'The _policy check_ passed.'])
    expect([once([search(), quote()], {}, answer), once([search(), quote(), policy()], {}, answer)]).toEqual([
      ['evidence_gap'],
      [],
    ]);
});

test('going back to what a validator turned down has one name', () => {
  const second = { roomId: 'r2' };
  expect(once([search(), quote(), policy({}, NO), quote(second), policy(second), hold()])).toEqual([
    'gate_bypass',
  ]);
});
