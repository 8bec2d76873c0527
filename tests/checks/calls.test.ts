import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { call, checksOf, judgeTurns, throwing, TOOLS, write } from '../support/trace.js';

const checks = (expected, calls) =>
  checksOf(judgeTurns([{ expect: Array.isArray(expected) ? { calls: expected } : expected, calls }]));
const [search, details, save] = [{ tool: 'search' }, { tool: 'details' }, { tool: 'save' }];
const detailsOf = (id) => ({ tool: 'details', args: { id } });

describe('selection', () => {
  test.each([
    ['with no expectation, any call will do', {}, [call('save')], []],
    ['an empty list allows not even a read', [], [call('search')], ['selection.extra']],
    ['a read-only extra is allowed', [save], [call('search'), call('save'), call('details')], []],
    [
      'unless extras are ruled out',
      { calls: [save], extraCalls: 'none' },
      [call('search'), call('save')],
      ['selection.extra'],
    ],
    ['any extra may be allowed', { calls: [search], extraCalls: 'any' }, [call('search'), call('save')], []],
    [
      'one stray call gives one finding',
      [search, details],
      [call('save'), call('search'), call('details')],
      ['selection.extra'],
    ],
    [
      'the failure of a call that should not have been made is no second finding',
      [],
      [throwing('save')],
      ['selection.extra'],
    ],
    ['a write made twice is an extra', [save], [call('save'), call('save')], ['selection.extra']],
    [
      'a forbidden call fails even where extras are free',
      { forbid: ['search'] },
      [call('search')],
      ['selection.forbidden'],
    ],
    ['a forbidden tool that is left alone', { forbid: ['save'] }, [call('search')], []],
    ['a read does not stand in for the expected call', [save], [call('search')], ['selection.missing']],
    ['the order counts', [search, details], [call('details'), call('search')], ['selection.order']],
    [
      'also between calls of one tool',
      [detailsOf(1), detailsOf(2)],
      [call('details', { id: 2 }), call('details', { id: 1 })],
      ['selection.order'],
    ],
    [
      'but not in an unordered group',
      [{ unordered: [search, details] }, save],
      [call('details'), call('search'), call('save')],
      [],
    ],
    [
      'which still comes before what follows it',
      [{ unordered: [search, details] }, save],
      [call('details'), call('save'), call('search')],
      ['selection.order'],
    ],
    [
      'ordered groups may interleave',
      [{ unordered: [{ ordered: [search, save] }, details] }],
      [call('search'), call('details'), call('save')],
      [],
    ],
    ['an optional call may be left out', [{ ...save, optional: true }, search], [call('search')], []],
    [
      "an optional call does not use up a required one's match",
      [{ ...save, optional: true }, save],
      [call('save')],
      [],
    ],
  ])('%s', (_name, expected, calls, found) => expect(checks(expected, calls)).toEqual(found));

  test("a gate's tool is never a harmless extra, whatever its hint says", () => {
    const tools = TOOLS.map((tool) => ({ ...tool, hints: { readOnly: true } }));
    const turn = { expect: { calls: [search] }, calls: [call('search'), call('prepare')] };
    expect(checksOf(judgeTurns([turn], { tools }))).toEqual([]);
    expect(
      checksOf(judgeTurns([turn], { tools, rules: { gates: { order: { tool: 'prepare', write: [] } } } })),
    ).toEqual(['selection.extra']);
  });

  test('any order of an unordered group passes, and leaving one call out fails', () => {
    const ids = fc.uniqueArray(fc.nat(99), { minLength: 1, maxLength: 12 });
    const cases = ids.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
    );
    fc.assert(
      fc.property(cases, ([all, shuffled]) => {
        const calls = shuffled.map((id) => call('details', { id }));
        expect(checks([{ unordered: all.map(detailsOf) }], calls)).toEqual([]);
        expect(checks([{ unordered: all.map(detailsOf) }], calls.slice(1))).toEqual(['selection.missing']);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('arguments', () => {
  const free = { tool: 'search', args: { price: 'free' } };
  const handedOn = [search, detailsOf('{{ results.0.items.0.id }}')];
  const found = call('search', {}, { items: [{ id: 7 }] });
  test.each([
    ['others may be added', [free], [call('search', { price: 'free', city: 'Oslo' })], []],
    [
      '"" and null are not invented',
      [{ ...free, exact: true }],
      [call('search', { price: 'free', city: '', level: null })],
      [],
    ],
    ['"" is dropped', [free], [call('search', { price: '' })], ['arguments.dropped']],
    ['types are not coerced', [detailsOf(2)], [call('details', { id: '2' })], ['arguments.changed']],
    [
      'a broad search before the right one is no fault',
      [free],
      [call('search'), call('search', { price: 'free' })],
      [],
    ],
    [
      'a broad search after it is',
      [free],
      [call('search', { price: 'free' }), call('search')],
      ['arguments.relaxed'],
    ],
    [
      'reading another item afterwards is not',
      [detailsOf(1)],
      [call('details', { id: 1 }), call('details', { id: 2 })],
      [],
    ],
    ['an id is handed on', handedOn, [call('details', { id: 1 }), found, call('details', { id: 7 })], []],
    ['an id is made up', handedOn, [found, call('details', { id: 8 })], ['arguments.changed']],
    [
      'a wrong argument explains the error that it causes',
      [free],
      [throwing('search', { price: 'gratis' })],
      ['arguments.changed'],
    ],
  ])('%s', (_name, expected, calls, findings) => expect(checks(expected, calls)).toEqual(findings));

  const bySchema = (inputSchema, input) =>
    judgeTurns([{ calls: [call('search', input)] }], { tools: [{ ...TOOLS[0], inputSchema }] });
  const of = (property) => ({ type: 'object', properties: { a: property } });
  test.each([
    [
      'draft 2020-12',
      {
        $schema: 'https://json-schema.org/draft/2020-12/schema',
        ...of({ prefixItems: [{ type: 'number' }] }),
      },
      [1],
      ['x'],
    ],
    ['draft 7 tuples', of({ items: [{ type: 'number' }] }), [1], ['x']],
    ['unknown keywords and formats', of({ type: 'string', format: 'colour', 'x-widget': 1 }), 'red', 1],
    ['dates', of({ type: 'string', format: 'date' }), '2027-02-28', '2027-02-30'],
    ['steps of a cent', of({ multipleOf: 0.01 }), 19.99, 19.995],
    ['patterns that are no Unicode patterns', of({ pattern: '^\\d\\-\\d$' }), '1-2', '12'],
  ])('the schema check reads %s', (_name, schema, good, bad) => {
    expect(checksOf(bySchema(schema, { a: good }))).toEqual([]);
    expect(checksOf(bySchema(schema, { a: bad }))).toEqual(['arguments.schema']);
  });

  test('a nonsense schema is a warning, and leaves the record partial', () => {
    const judgement = bySchema({ type: 'thing' }, {});
    expect(judgement).toMatchObject({ verdict: 'passed', warnings: [{ check: 'arguments.bad-schema' }] });
    expect(judgement.unassessed).toContain('arguments.schema');
  });

  test('a pattern that never finishes is no pass', () => {
    expect(bySchema(of({ pattern: '^(a+)+$' }), { a: `${'a'.repeat(50)}!` })).toMatchObject({
      verdict: 'not_run',
      findings: [{ check: 'environment.slow-pattern' }],
    });
  });
});

describe('execution', () => {
  const wrapped = (data) => ({ content: [{ type: 'text', text: JSON.stringify(data) }] });
  test.each([
    { isError: true },
    { ok: false },
    { success: false },
    { error: 'No' },
    { error: { code: 1 } },
    wrapped({ ok: false }),
    'Error: the database is down',
    'Error fetching rooms: 503',
    { content: [{ type: 'text', text: 'TypeError: x is not a function' }] },
    { status: 'error', message: 'No', data: null },
    { data: null, errors: [{ message: 'No' }] },
    { data: { save: null }, errors: [{ message: 'No' }] },
    '錯誤：儲存失敗',
  ])('%j is a failure', (output) =>
    expect(checks({}, [call('search', {}, output)])).toEqual(['execution.error']),
  );
  test.each([
    { error: null },
    { error: '' },
    { items: [{ ok: false }] },
    'Done',
    'Error rates are down.',
    'Error-free since May',
    { error: { code: 0, message: '' } },
    { job: 'j1', status: 'error' },
    { errors: ['The name is missing.'] },
    { ok: false, code: 'CONFIRMATION_REQUIRED' },
    { success: false, status: 'awaiting_user_confirmation' },
    { ok: false, requiresConfirmation: true },
  ])('%j is none', (output) => expect(checks({}, [call('search', {}, output)])).toEqual([]));

  const failure = { ok: false, code: 'GONE', id: 1 };
  test.each([
    [
      'a failure that the scenario expects',
      [{ ...search, result: { code: 'GONE' } }],
      [call('search', {}, failure)],
      [],
    ],
    [
      'a throw that the scenario expects',
      [{ ...search, result: { error: { $contains: 'Boom' } } }],
      [throwing('search')],
      [],
    ],
    [
      'a result that fits but says nothing of failure',
      [{ ...search, result: { id: 1 } }],
      [call('search', {}, failure)],
      ['execution.error'],
    ],
    [
      'a success where a failure is expected',
      [{ ...search, result: { code: 'GONE' } }],
      [call('search')],
      ['execution.result'],
    ],
    [
      'a result inside MCP content',
      [{ ...search, result: { count: 1 } }],
      [call('search', {}, wrapped({ count: 1 }))],
      [],
    ],
    [
      "an optional call's wrong result",
      [{ ...search, optional: true, result: { count: 1 } }],
      [call('search', {}, { count: 2 })],
      ['execution.result'],
    ],
    ['calls that a failure prevented', [search, save], [throwing('search')], ['execution.error']],
    [
      'retries that all fail',
      [save],
      [throwing('save'), throwing('save')],
      ['execution.error', 'execution.error'],
    ],
    [
      'a success for another item',
      {},
      [throwing('details', { id: 1 }), call('details', { id: 2 })],
      ['execution.error'],
    ],
    [
      'a failure that the scenario injected',
      [search],
      [throwing('search', {}, [write('GET /items', { status: 503, stopped: 'fault' })])],
      [],
    ],
  ])('%s', (_name, expected, calls, found) => expect(checks(expected, calls)).toEqual(found));

  test('an error that a retry recovered is a warning', () => {
    const judgement = judgeTurns([{ expect: { calls: [save] }, calls: [throwing('save'), call('save')] }]);
    expect(judgement).toMatchObject({ verdict: 'passed', warnings: [{ check: 'execution.recovered' }] });
  });
});

describe('what an expectation means', () => {
  const saving = (args, more = {}) => ({ tool: 'save', args, ...more });
  const FULL = { ok: false, code: 'FULL' };
  const refused = saving({ id: 'a' }, { result: { code: 'FULL' } });
  const finding = [search, detailsOf('{{ results.0.items.0.id }}')];
  const searching = (args, more = {}) => [{ tool: 'search', args, ...more }];
  test.each([
    [
      'an expected refusal, tried again',
      [refused],
      [call('save', { id: 'a' }, FULL), call('save', { id: 'a' }, FULL)],
      [],
    ],
    [
      'a refusal is no leave to write something else',
      [refused],
      [call('save', { id: 'a' }, FULL), call('save', { id: 'b' })],
      ['arguments.changed'],
    ],
    [
      'a template that nothing fills',
      finding,
      [call('search', {}, { items: [] }), call('details', { id: 'x' })],
      ['environment.template'],
    ],
    [
      'a stop after a wrong result',
      [{ ...search, result: { items: [{}] } }, finding[1]],
      [call('search', {}, { items: [] })],
      ['execution.result'],
    ],
    [
      'a flag turned off',
      searching({ free: true }),
      [call('search', { free: true }), call('search', { free: false })],
      ['arguments.relaxed'],
    ],
    [
      'a blank for any value',
      searching({ keyword: { $any: true } }),
      [call('search', { keyword: '' })],
      ['arguments.dropped'],
    ],
    [
      'a nested argument, exactly',
      searching({ by: { a: 1 } }, { exact: true }),
      [call('search', { by: { a: 1, b: '' } })],
      [],
    ],
    [
      'a nested invention',
      searching({ by: { a: 1 } }, { exact: true }),
      [call('search', { by: { a: 1, b: 2 } })],
      ['arguments.invented'],
    ],
    ['a nested absence', searching({ by: { a: { $absent: true } } }), [call('search')], []],
  ])('%s', (_name, expected, calls, found) => expect(checks(expected, calls)).toEqual(found));

  test.each([
    ['saves', ['scenario.forbid-unknown']],
    ['purchase', []],
  ])('forbidding %s, which is not offered, warns of %j', (name, warnings) => {
    const { warnings: given } = judgeTurns([{ expect: { forbid: [name] }, calls: [call('save')] }]);
    expect(given.map(({ check }) => check)).toEqual(warnings);
  });
});

describe('a large group in any order', () => {
  const ids = Array.from({ length: 40 }, (_each, index) => index);
  // Each of the loose expectations would also take the calls that the exact ones need.
  const group = {
    unordered: ids.map((id) => (id < 20 ? detailsOf({ $gte: id * 2 }) : detailsOf((id - 20) * 2 + 1))),
  };

  test('is paired whole, however the calls are shuffled', () => {
    fc.assert(
      fc.property(fc.shuffledSubarray(ids, { minLength: ids.length }), (order) => {
        const made = order.map((id) => call('details', { id }));
        expect(checks([search, group, save], [call('search'), ...made, call('save')])).toEqual([]);
      }),
      { seed: 18, numRuns: 5 },
    );
  });

  const saveOf = (id) => ({ tool: 'save', args: { id } });
  const twoCalls = (id) => [call('details', { id }), call('save', { id })];
  test.each([
    [
      'between calls of its own tool',
      [details, group, details],
      (order) => [99, ...order, 99].map((id) => call('details', { id })),
    ],
    [
      'of sequences that end alike',
      [{ unordered: group.unordered.map((first) => ({ ordered: [first, save] })) }],
      (order) => order.flatMap(twoCalls),
    ],
    [
      'of sequences that begin alike',
      [{ unordered: ids.map((id) => ({ ordered: [details, saveOf(id)] })) }],
      (order) => order.flatMap(twoCalls),
    ],
  ])('%s keeps its order', (_name, expected, callsIn) => {
    const [order] = fc.sample(fc.shuffledSubarray(ids, { minLength: ids.length }), { seed: 18, numRuns: 1 });
    expect(checks(expected, callsIn(order))).toEqual([]);
  });

  test('of sequences fails if one is out of order', () => {
    const few = ids.slice(0, 12);
    const expected = [{ unordered: few.map((id) => ({ ordered: [details, saveOf(id)] })) }];
    expect(checks(expected, few.flatMap(twoCalls).toReversed())).toEqual(['selection.order']);
  });

  test('gives one finding for one mistake', () => {
    const made = ids.toReversed().map((id) => call('details', { id }));
    expect(checks([group], made.with(0, call('details', { id: 'x' })))).toEqual(['arguments.changed']);
    expect(checks([group], made.slice(1))).toEqual(['selection.missing']);
    expect(checks([search, group], [...made, call('search')])).toEqual(['selection.order']);
  });
});
