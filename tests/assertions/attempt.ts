import { evaluate } from '../../harness/checks/evaluate.js';
import { NO_RULES } from '../../harness/suite/empty.js';
import { assertion } from '../../harness/suite/schema/assertion.js';

/**
 * An attempt from turns given as plain data: `{ assert, user, calls, events, answer, at }`, where `events` come
 * before the answer and `at` is the answer's time. Assertions go through the schema, as a suite's do.
 */
export function attempt(turns, { source = 'static', agent = 'test', vars = {}, rules = {} } = {}) {
  const events: object[] = [];
  const add = (event) => events.push({ id: events.length + 1, at: 0, ...event });
  for (const [index, turn] of turns.entries()) {
    add({ type: 'step', phase: 'scenario', index, label: 'user', actor: 'agent' });
    add({ type: 'message', role: 'user', text: turn.user ?? 'Please help.', at: 100 });
    for (const { tool, input, outcome } of turn.calls ?? [])
      add({ type: 'result', call: add({ type: 'call', tool, input }), ...outcome });
    (turn.events ?? []).forEach(add);
    if (turn.answer !== undefined)
      add({ type: 'message', role: 'assistant', text: turn.answer, final: true, at: turn.at ?? 100 });
    if (turn.ends !== false) add({ type: 'step-end' });
  }
  const steps = turns.map(({ user = 'Please help.', assert = [] }) => ({
    kind: 'user',
    user,
    expect: { answer: assert.map((each) => assertion.parse(each)) },
  }));
  return {
    trace: { header: { source, scenario: 'test', agent }, events },
    scenario: { id: 'test', tags: [], vars, setup: [], steps },
    rules: { ...NO_RULES, ...rules },
  };
}

export const judged = ({ trace, scenario, rules }) => evaluate(trace, scenario, rules);

export const judgeOne = (written, turn, options = {}) =>
  judged(attempt([{ assert: [written], ...turn }], options));

/** The verdicts of an assertion and of its negation. */
export const bothWays = (written, turn, options = {}) =>
  [written.type, `not-${written.type}`].map((type) => judgeOne({ ...written, type }, turn, options).verdict);

export const HOLDS = ['passed', 'failed'];
export const FAILS = ['failed', 'passed'];
export const NOT_RUN = ['not_run', 'not_run'];
