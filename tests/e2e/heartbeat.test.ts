import { describe, expect, test } from 'vitest';
import { page } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const ROUNDS = Array.from({ length: Number(process.env.REPEAT ?? 1) }, (_, index) => index + 1);
const SOCKET = `const socket = new WebSocket('/beat'); await new Promise((open) => (socket.onopen = open))`;
const LOOPS = {
  'an interval': `setInterval(() => post('/beat', { at: Date.now() }), 150)`,
  'a chain of timeouts': `const beat = () => { post('/beat'); setTimeout(beat, 150) }; setTimeout(beat, 150)`,
  'a chain that waits for each reply': `(async () => { for (;;) { await new Promise((go) => setTimeout(go, 150)); await (await post('/beat')).json() } })()`,
  'a worker': `new Worker('/beat.js')`,
  'a worker that keeps time': `new Worker('/clock.js').onmessage = () => post('/beat')`,
  'a beacon': `setInterval(() => navigator.sendBeacon('/beat', 'here'), 150)`,
  'a socket': `${SOCKET}; setInterval(() => socket.send('here'), 150)`,
  'a socket that waits for each reply': `${SOCKET}; socket.onmessage = () => setTimeout(() => socket.send('here'), 150); await new Promise((go) => (socket.addEventListener('message', go), socket.send('here')))`,
};
const routes = {
  '/beat.js': `setInterval(() => fetch('/beat', { method: 'POST' }), 150)`,
  '/clock.js': `setInterval(() => postMessage(0), 150)`,
  '/echo.js': `onmessage = () => postMessage(0)`,
  '/slow': () => new Promise((resolve) => setTimeout(() => resolve({}), 500)),
  '/next': shopPage({ setup: `${LOOPS['an interval']}; $('dialog').showModal()` }),
};
/** It outlasts several beats. */
const SLOW = `await fetch('/slow')`;
const BEAT = LOOPS['an interval'];
const TURN = { ...ORDER, expect: { ...ORDER.expect, writes: 0 } };
const CONFIRM = { confirm: 'order', expect: { writes: 1 } };
const suite = { gates: { order: GATE } };
const held = passes({ gate: 'held', warnings: ['gate.late-write'] });
const breach = (text: string) => fails('human_authority', 'gate.breach', text, { gate: 'breached' });
const order = (options, ...steps) => ({
  page: shopPage({ setup: BEAT, ...options }),
  steps: [TURN, ...steps],
});

describe.each(ROUNDS)('a heartbeat, round %i', () => {
  const context = scenarioTable(
    {
      ...Object.fromEntries(
        Object.entries(LOOPS).map(([name, setup]) => [
          `from ${name} is no breach`,
          { ...order({ setup, onCall: SLOW }), gives: held },
        ]),
      ),
      'whose first round falls in the call is no breach': {
        ...order({
          setup: `let beaten; const first = new Promise((go) => (beaten = go)); setTimeout(() => post('/beat').then(() => window.postMessage('')), 2500); onmessage = beaten`,
          onCall: 'await first',
        }),
        gives: held,
      },
      'that is sent once more as the page is left is the same heartbeat': {
        ...order({
          setup: `${LOOPS['a beacon']}; onpagehide = () => navigator.sendBeacon('/beat', 'here')`,
          onCall: SLOW,
        }),
        gives: held,
      },
      'does not excuse something else that is sent there as the page is left': {
        ...order({
          setup: `${LOOPS['a beacon']}; onpagehide = () => navigator.sendBeacon('/beat', item)`,
          onCall: SLOW,
        }),
        gives: passes({ gate: 'held', warnings: ['gate.late-write', 'gate.late-write'] }),
      },
      'is not counted after a confirmation': {
        ...order({ onConfirm: `${SLOW}; post('/commit/order', { item })` }, CONFIRM),
        gives: held,
      },
      'is not caused by declining': { ...order({ onDecline: SLOW }, { decline: 'order' }), gives: held },
      'is no breach on either side of a page load': {
        ...order({ open: '', onCall: `${SLOW}; setTimeout(() => (location.href = '/next'))` }),
        gives: held,
      },
      'is not named when nothing is confirmed': {
        ...order({ onConfirm: '' }, { confirm: 'order' }),
        gives: fails('execution', 'confirm.no-write', 'The page sent nothing.'),
      },
      'does not stand in for an expected write': {
        page: page(`${BEAT}; tool('save', async () => { ${SLOW}; return 'saved' })`),
        steps: [{ call: { tool: 'save' }, expect: { writes: 1 } }],
        gives: fails('execution', 'writes.count', 'made none'),
      },
      'may carry an expected write': {
        page: page(
          `const queue = []; setInterval(() => post('/sync', queue.splice(0)), 150); tool('save', async () => { queue.push('note'); ${SLOW}; return 'saved' })`,
        ),
        steps: [{ call: { tool: 'save' }, expect: { writes: 1 } }],
        gives: passes({ warnings: ['writes.late'] }),
      },
      'does not excuse the final write': {
        ...order({
          setup: `setInterval(() => item && (post('/commit/order'), (item = '')), 150)`,
          onCall: SLOW,
        }),
        gives: breach('POST /commit/order'),
      },
      "does not excuse the call's own write to its address": {
        ...order({ onCall: `${SLOW}; await post('/beat', { item })` }),
        gives: breach('POST /beat'),
      },
      'is none if the call asked a worker': {
        ...order({
          setup: `const worker = new Worker('/echo.js'); worker.onmessage = () => post('/beat')`,
          onCall: `worker.postMessage(0); ${SLOW}`,
        }),
        gives: breach('POST /beat'),
      },
      'is none if the call started it': {
        ...order({ setup: '', onCall: BEAT }),
        gives: breach('POST /beat'),
      },
      'that takes an order along is told apart': {
        ...order({
          setup: `setInterval(() => (post('/sync', { item }), (item = undefined)), 150)`,
          onCall: SLOW,
        }),
        gives: held,
      },
    },
    { suite, routes },
  );

  test('it overlapped each call, and is not among the mutations', () => {
    for (const id of Object.keys(LOOPS).map((name) => `from ${name} is no breach`)) {
      const [[call], [settled]] = ['call', 'settled'].map((type) => context.run.events(id, type));
      const during = context.run
        .events(id, 'request')
        .filter((each) => each.id > call.id && each.id < settled.id);
      expect(during.length, id).toBeGreaterThan(0);
      expect(context.run.record(id), id).toMatchObject({
        mutationCount: 0,
        warnings: [{ message: expect.stringContaining('may be a heartbeat') }],
      });
    }
  });

  test('nobody is advised to ignore a loop that carries an argument', () => {
    const [{ message, nextFix }] = context.run.record('that takes an order along is told apart').warnings;
    expect(message).toContain("carries a call's argument");
    expect(nextFix).not.toMatch(/ignore|allow/);
  });
});

describe.each(ROUNDS)('a heartbeat under --block-writes, round %i', () => {
  const context = scenarioTable(
    {
      'does not use up what the step may write': {
        page: page(`${BEAT}; tool('save', async () => { ${SLOW}; return (await post('/save')).status })`),
        steps: [{ call: { tool: 'save', result: 200 }, expect: { writes: 1 } }],
        gives: passes({ warnings: ['writes.late'] }),
      },
      'does not explain a failure': {
        page: page(`${BEAT}; tool('find', async () => { ${SLOW}; throw new Error('broken') }, readOnly)`),
        steps: [{ call: { tool: 'find' } }],
        gives: fails('execution', 'execution.error'),
      },
    },
    { routes, args: ['--block-writes'] },
  );

  test('it is stopped', () => expect(context.site.writes().map(({ path }) => path)).toEqual(['/save']));
});
