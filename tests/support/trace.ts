import { evaluate } from '../../harness/checks/evaluate.js';
import { Recorder } from '../../harness/trace/recorder.js';

export const TOOLS = [
  { name: 'search', description: 'Searches', hints: { readOnly: true } },
  { name: 'details', description: 'Reads one', hints: { readOnly: true } },
  { name: 'save', description: 'Saves', hints: {} },
  { name: 'prepare', description: 'Prepares', hints: {} },
];

export const call = (tool, input = {}, output: unknown = {}, during: object[] = []) => ({
  tool,
  input,
  outcome: { status: 'completed', output },
  during,
});
export const throwing = (tool, input = {}, during: object[] = []) => ({
  tool,
  input,
  outcome: { status: 'error', error: 'Boom' },
  during,
});
export const write = (line, more = {}) => ({
  type: 'request',
  method: line.split(' ')[0],
  url: `http://site${line.split(' ')[1]}`,
  status: 200,
  ...more,
});

/** Judges turns given as plain data: `{ expect, calls, answer, after }`, where `after` are further events. */
export function judgeTurns(turns, { tools = TOOLS, rules = {}, watched = true } = {}) {
  const recorder = new Recorder({ source: 'live', scenario: 'test', agent: 'test' });
  const trace = recorder.writer();
  const add = (event) =>
    trace.add(event.type === 'request' ? { actor: trace.actor(), call: trace.lastCall(), ...event } : event);
  for (const [index, { calls = [], answer, after = [], ends = true }] of turns.entries()) {
    add({ type: 'step', phase: 'scenario', index, label: 'user', actor: 'agent' });
    const catalog = add({ type: 'catalog', tools }).id;
    add({ type: 'message', role: 'user', text: 'Please help.' });
    for (const { tool, input, outcome, during } of calls) {
      const { id } = add({ type: 'call', tool, input, catalog });
      during.forEach(add);
      add({ type: 'result', call: id, ...outcome });
      add({ type: 'settled', call: id });
    }
    if (answer !== undefined) add({ type: 'message', role: 'assistant', text: answer, final: true });
    after.forEach(add);
    if (ends) add({ type: 'step-end' });
  }
  if (watched) add({ type: 'watch-end', blind: [] });
  const scenario = {
    id: 'test',
    tags: [],
    setup: [],
    steps: turns.map(({ expect }) => ({ kind: 'user', user: 'Please help.', expect })),
  };
  return evaluate(recorder.trace, scenario, {
    tools: {},
    gates: {},
    writes: { ignore: [], also: [] },
    ...rules,
  });
}

export const checksOf = (judgement) => judgement.findings.map((finding) => finding.check);
