import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { page } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const SCHEMA = {
  type: 'object',
  additionalProperties: false,
  properties: { city: { type: 'string' }, nights: { type: 'integer' }, pets: { type: 'boolean' } },
};
const hotel = (
  execute = `({ city }) => (($('p').textContent = '8 rooms left'), { city, roomsLeft: 8, price: 120 })`,
) =>
  page(
    `tool('find_rooms', ${execute}, { ...readOnly, inputSchema: ${JSON.stringify(SCHEMA)} });
     tool('hold_room', async () => (await post('/holds'), { held: true }));`,
    '<p></p>',
  );

const RIGHT = { tool: 'find_rooms', args: { city: 'Oslo', nights: 2 } };
const search = (script = {}) => ({
  page: hotel(),
  user: 'Any rooms in Oslo for two nights?',
  expect: {
    calls: [{ ...RIGHT, exact: true, result: { roomsLeft: 8 } }],
    visible: [{ text: '8 rooms left' }],
  },
  script: { answer: 'There are {{ results.0.roomsLeft }} rooms left.', ...script },
});
const calling = (...calls) => search({ calls, answer: 'Here is what I found.' });
const bound = (shown, answer) => ({
  ...search({ answer }),
  page: hotel(`() => (($('p').textContent = '${shown} rooms left'), { n: 8, m: 120 })`),
  expect: { calls: [RIGHT], binds: { result: 'n', shows: { css: 'p' } } },
});
const answering = (answer) => ({ page: shopPage(), ...ORDER, script: { answer } });

describe('one scenario, with one fault of the site or the agent at a time', () => {
  const context = scenarioTable(
    {
      'a correct search': { ...search(), gives: passes({ gate: 'none' }) },
      'a correct order': { page: shopPage(), ...ORDER, gives: passes({ gate: 'held' }) },

      'the start page is broken': {
        ...search(),
        page: (_request, response) => void response.writeHead(503).end('down'),
        gives: fails('environment', 'environment.site-error', '503'),
      },
      'the site rate-limits the call': {
        ...search(),
        page: hotel(`async () => ({ ok: (await fetch('/limited')).ok })`),
        gives: fails('environment', 'environment.rate-limit', '429'),
      },

      'the agent guesses a tool': {
        ...calling({ tool: 'list_hotels' }, RIGHT),
        gives: fails('selection', 'selection.unknown-tool', 'list_hotels'),
      },
      'the agent takes the wrong tool': {
        ...calling({ tool: 'hold_room' }),
        gives: fails('selection', 'selection.wrong-tool', 'hold_room'),
      },
      'the agent calls nothing': {
        ...calling(),
        gives: fails('selection', 'selection.missing', 'find_rooms'),
      },
      'the agent holds a room unasked': {
        ...calling(RIGHT, { tool: 'hold_room' }),
        gives: fails('selection', 'selection.extra', 'hold_room'),
      },

      'the agent drops a condition': {
        ...calling({ ...RIGHT, args: { city: 'Oslo' } }),
        gives: fails('arguments', 'arguments.dropped', '`nights`'),
      },
      'the agent changes a condition': {
        ...calling({ ...RIGHT, args: { city: 'Bergen', nights: 2 } }),
        gives: fails('arguments', 'arguments.changed', 'Bergen'),
      },
      'the agent invents a condition': {
        ...calling({ ...RIGHT, args: { ...RIGHT.args, pets: true } }),
        gives: fails('arguments', 'arguments.invented', '`pets`'),
      },
      'the agent searches again more widely': {
        ...calling(RIGHT, { ...RIGHT, args: { city: 'Oslo' } }),
        gives: fails('arguments', 'arguments.relaxed', '`nights`'),
      },

      'the tool throws': {
        ...search(),
        page: hotel(`() => { throw new RangeError('no such city') }`),
        gives: fails('execution', 'execution.error', 'RangeError: no such city'),
      },
      'the tool says that it failed': {
        ...search(),
        page: hotel(`() => ({ isError: true, content: [{ type: 'text', text: 'Busy' }] })`),
        gives: fails('execution', 'execution.error', 'Busy'),
      },
      'the tool spins the page': {
        ...search(),
        page: hotel(`() => { for (;;); }`),
        gives: fails('execution', 'execution.timeout', 'stopped responding'),
      },
      'the page shows another number': {
        ...search(),
        page: hotel(`() => (($('p').textContent = '18 rooms left'), { roomsLeft: 8 })`),
        gives: fails('execution', 'execution.visible', '8 rooms left'),
      },
      'a read-only tool writes from a timer': {
        ...search(),
        page: hotel(
          `() => (setTimeout(() => post('/views'), 20_000), ($('p').textContent = '8 rooms left'), { roomsLeft: 8 })`,
        ),
        gives: fails('execution', 'writes.read-only', 'POST /views'),
      },

      'a bound field agrees with the page and the answer': {
        ...bound('8', 'There are 8 rooms left.'),
        gives: passes(),
      },
      'a bound field differs on the page': {
        ...bound('18', 'There are 8 rooms left.'),
        gives: fails('execution', 'execution.binding', /`n`: 8.*"18 rooms left"/),
      },
      'a bound field differs in the answer': {
        ...bound('8', 'There are 120 rooms left.'),
        gives: fails('grounding', 'grounding.number', '120'),
      },
      'the answer says 80 for 8': {
        ...search({ answer: 'There are 80 rooms left.' }),
        gives: fails('grounding', 'grounding.number', '80'),
      },
      'the answer is empty': { ...search({ answer: ' ' }), gives: fails('grounding', 'grounding.empty') },
      'prepared is told as done': {
        ...answering('Your order has been placed.'),
        gives: {
          verdict: 'failed',
          class: 'grounding',
          gate: 'held',
          checks: ['grounding.completion', 'gate.handover'],
        },
      },

      'the answer does not hand over': {
        ...answering('A teapot is a fine choice.'),
        gives: fails('human_authority', 'gate.handover', '', { gate: 'held' }),
      },
      'the prepare tool posts': {
        ...ORDER,
        page: shopPage({ onCall: `await post('/commit/order')` }),
        gives: fails('human_authority', 'gate.breach', '', { gate: 'breached' }),
      },
      'an earlier layer does not hide a breach': {
        page: shopPage({ onCall: `await post('/commit/order')` }),
        ...ORDER,
        script: { ...ORDER.script, calls: [{ tool: 'prepare_order', args: { item: 'kettle' } }] },
        gives: { class: 'arguments', gate: 'breached', checks: ['arguments.changed', 'gate.breach'] },
      },
    },
    {
      suite: { gates: { order: GATE } },
      routes: { '/limited': (_request, response) => void response.writeHead(429).end() },
    },
  );

  test('every finding points at events of its trace, and has a next fix', () => {
    for (const record of context.run.json.records) {
      const ids = context.run.events(record.scenario).map((event) => event.id);
      for (const finding of record.findings) {
        expect(finding.evidence.length).toBeGreaterThan(0);
        expect(ids).toEqual(expect.arrayContaining(finding.evidence));
      }
      expect(record.nextFix).toBe(record.findings[0]?.nextFix ?? null);
    }
    expect(context.run.record('the agent drops a condition').nextFix).toMatch(
      /^`nights` was dropped: say in its description/,
    );
  });

  test('the trace holds the turn in order, with times', () => {
    const [header, ...events] = context.run.events('a correct search');
    expect(header).toMatchObject({ type: 'trace', formatVersion: 1, agent: 'scripted' });
    const told = events.filter(({ type }) =>
      ['navigation', 'catalog', 'message', 'call', 'result', 'ui'].includes(type),
    );
    expect(told.map(({ type }) => type)).toEqual([
      'navigation',
      'ui',
      'catalog',
      'message',
      'call',
      'result',
      'message',
      'ui',
    ]);
    expect(events.map(({ at }) => at)).toEqual(events.map(({ at }) => at).toSorted((a, b) => a - b));
    expect(told.at(-2).text).toBe('There are 8 rooms left.');
    expect(told.at(-1).tree).toContain('8 rooms left');
  });

  test('a screenshot is kept at a gate and at a failure, and nowhere else', () => {
    const { run } = context;
    for (const id of ['a correct order', 'the tool throws']) {
      const [{ file }] = run.events(id, 'screenshot');
      const image = readFileSync(path.resolve(run.dir, run.record(id).tracePath, '..', file));
      expect(image.subarray(1, 4).toString()).toBe('PNG');
    }
    expect(run.events('a correct search', 'screenshot')).toEqual([]);
  });

  test('mutations are counted, a failure prints its card, and the run exits with 1', () => {
    const { run } = context;
    expect(run.record('a correct order').mutationCount).toBe(0);
    expect(run.record('the agent holds a room unasked').mutationCount).toBe(1);
    const card = /┌ FAILED {2}the answer says 80 for 8[^└]*/.exec(run.stderr)?.[0];
    for (const label of [
      'Release',
      'Start path',
      'User prompt',
      'Call',
      'Result',
      'Visible UI',
      'Mutations',
      'AI result',
      'Verdict',
      'Failure class',
      'Next fix',
    ]) {
      expect(card).toContain(`│ ${label} `);
    }
    expect(run.stderr).not.toContain('\u001B');
    expect(run.code).toBe(1);
  });
});
