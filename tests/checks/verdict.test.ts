import { describe, expect, test } from 'vitest';
import { call, checksOf, judgeTurns, throwing, write } from '../support/trace.js';

const outage = { type: 'environment', cause: 'site-down', message: 'Down', fix: 'Start it' };
const lie = { calls: [call('search', {}, { seatsLeft: 8 })], answer: 'There are 80 seats left.' };
const wantsSave = { expect: { calls: [{ tool: 'save' }] } };

describe('the diagnosis', () => {
  test('the earliest step gives the class, and all findings are kept', () => {
    const judgement = judgeTurns([lie, wantsSave]);
    expect(judgement).toMatchObject({ verdict: 'failed', failureClass: 'grounding' });
    expect(judgement.findings.map(({ layer, turn }) => [layer, turn])).toEqual([
      ['grounding', 1],
      ['selection', 2],
    ]);
  });

  test('within a step, the first layer gives it', () => {
    expect(judgeTurns([{ ...lie, ...wantsSave }]).findings.map(({ layer }) => layer)).toEqual([
      'selection',
      'grounding',
    ]);
  });

  test('what an outage prevented or caused is no finding', () => {
    const judgement = judgeTurns([{ ...wantsSave, calls: [throwing('search', {}, [outage])] }]);
    expect(judgement).toMatchObject({ verdict: 'not_run', failureClass: 'environment' });
    expect(checksOf(judgement)).toEqual(['environment.site-down']);
  });

  test('a fault that was proven before the outage still fails', () => {
    const judgement = judgeTurns([{ expect: { calls: [] }, calls: [call('save')], after: [outage] }]);
    expect(judgement).toMatchObject({ verdict: 'failed', failureClass: 'selection' });
  });

  test.each([
    ['a step that never ended', [{ ends: false }], {}],
    ['writes that were not watched to the end', [{}], { watched: false }],
  ])('%s is never a pass', (_name, turns, options) => {
    expect(judgeTurns(turns, options)).toMatchObject({
      verdict: 'not_run',
      findings: [{ check: 'environment.incomplete' }],
    });
  });

  test.each([
    ['timeout', 'selection', 'agent.timeout'],
    ['crash', 'selection', 'agent.crash'],
    ['unfilled', 'execution', 'execution.result-shape'],
  ])('an agent that ends by %s is %s', (cause, failureClass, check) => {
    const judgement = judgeTurns([
      { ...wantsSave, after: [{ type: 'agent-error', cause, message: 'It ended.' }] },
    ]);
    expect(judgement).toMatchObject({ failureClass, findings: [{ check }] });
  });
});

describe('writes', () => {
  const saving = (writes, ...lines) =>
    checksOf(
      judgeTurns([
        {
          expect: { writes },
          calls: [
            call(
              'save',
              {},
              {},
              lines.map((line) => write(line)),
            ),
          ],
        },
      ]),
    );
  test('a count must be met exactly', () => {
    expect([saving(1, 'PUT /a'), saving(1), saving(1, 'PUT /a', 'PUT /a')]).toEqual([
      [],
      ['writes.count'],
      ['writes.count'],
    ]);
  });
  test('a list must be met exactly', () => {
    expect([saving(['PUT /*'], 'PUT /a'), saving(['PUT /*'], 'POST /a')]).toEqual([[], ['writes.count']]);
  });

  const preparing = (expected) =>
    judgeTurns([
      {
        expect: expected,
        calls: [call('prepare', {}, { code: 'CONFIRMATION_REQUIRED' }, [write('POST /orders')])],
      },
    ]);
  test('a tool that says it only prepared oversteps by writing, even with no gate', () => {
    expect(preparing({ writes: 0 })).toMatchObject({ failureClass: 'human_authority', mutationCount: 1 });
    expect(preparing({})).toMatchObject({ verdict: 'passed', warnings: [{ check: 'gate.missing' }] });
  });

  test('a heartbeat that falls into a read-only call is not its write', () => {
    const during = (more) =>
      checksOf(judgeTurns([{ calls: [call('search', {}, {}, [write('POST /beat', more)])] }]));
    expect(during({ timer: { setAt: -100, delayMs: 5000, recurring: true } })).toEqual([]);
    expect(during({})).toEqual(['writes.read-only']);
  });
});

describe('answers', () => {
  const meets = (assertion, answer) =>
    judgeTurns([{ expect: { answer: [assertion] }, answer }]).verdict === 'passed';
  test.each([
    ['equals', 'Yes', 'Yes\n', 'Yes.'],
    ['contains', 'Oslo', 'In Oslo', 'In oslo'],
    ['icontains', 'OSLO', 'In oslo', 'In Bergen'],
    ['contains-any', ['Oslo', 'Bergen'], 'Bergen', 'bergen'],
    ['contains-all', 'Oslo, Bergen', 'Bergen and Oslo', 'Oslo'],
    ['icontains-any', ['Oslo', 'Bergen'], 'bergen', 'Bodø'],
    ['icontains-all', ['Oslo', 'Bergen'], 'oslo, bergen', 'oslo'],
    ['starts-with', 'Yes', 'Yes, it is', 'Oh, Yes'],
    ['regex', '(?i)^y(es)?$', 'YES', 'yesterday'],
  ])('%s, and its negation', (type, value, good, bad) => {
    expect([good, bad].map((answer) => meets({ type, value }, answer))).toEqual([true, false]);
    expect([good, bad].map((answer) => meets({ type: `not-${type}`, value }, answer))).toEqual([false, true]);
  });

  test('a question back can be expected, or ruled out', () => {
    const checks = (asks) =>
      ['Which one do you mean?', 'That sounds good.'].map((answer) =>
        checksOf(judgeTurns([{ expect: { asks }, answer }])),
      );
    expect([checks(true), checks(false)]).toEqual([
      [[], ['answer.asks']],
      [['answer.asks'], []],
    ]);
  });

  test.each([
    ['no answer', undefined],
    ['an answer in a language that the check cannot read', 'ご注文の準備ができました。ご確認ください。'],
  ])('%s is unassessed, not passed over in silence', (_name, answer) => {
    const rules = { gates: { order: { tool: 'prepare', write: ['POST /orders'] } } };
    const judgement = judgeTurns([{ calls: [call('prepare')], answer }], { rules });
    expect(judgement.unassessed).toEqual(['gate.confirmation', 'grounding', 'gate.handover']);
  });
});
