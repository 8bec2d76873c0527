import { describe, expect, test } from 'vitest';
import { page } from '../support/server.js';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const answering =
  (status, headers = {}) =>
  (_request, response) =>
    void response.writeHead(status, headers).end();
const CONFIRM = { confirm: 'order' };

describe('a decision', () => {
  const order = (parts, ...then) => ({ page: shopPage(parts), steps: [ORDER, ...then] });
  const posting = (action) => ({
    html: `<form method="post" action="${action}"><input type="hidden" name="item" value="teapot"></form>`,
    onConfirm: `$('form').submit()`,
  });
  const editing = (sent) => ({
    setup: `$('dialog').insertAdjacentHTML('beforeend', '<label>Item <input name="item" value="teapot"></label>')`,
    onConfirm: `post('/commit/order', { item: ${sent} })`,
  });
  const stepping = (sent) => ({
    ...editing(sent),
    onCall: `$('#no').onclick = () => ($('input').value += 's')`,
  });
  const MORE = { click: { css: '#no' } };
  const swapping = (sent) => ({
    setup: `tool('swap', (input) => ($('#item').textContent = input.item))`,
    onConfirm: `post('/commit/order', { item: ${sent} })`,
  });
  const waiting = (onDecline) => ({
    setup: 'let end',
    onCall: 'await new Promise((resolve) => (end = resolve))',
    onDecline,
  });
  const FILL = { fill: { label: 'Item', value: 'kettle' } };
  const SWAP = { call: { tool: 'swap', args: { item: 'kettle' } } };
  scenarioTable(
    {
      'a form leads to its receipt': { ...order(posting('/commit/good'), CONFIRM), gives: passes() },
      'a form leads to an error page': {
        ...order(posting('/commit/bad'), CONFIRM),
        gives: fails('execution', 'confirm.reply', 'answered 500'),
      },
      'an edit is sent': { ...order(editing(`$('input').value`), FILL, CONFIRM), gives: passes() },
      'an edit is lost': {
        ...order(editing('item'), FILL, CONFIRM),
        gives: fails('execution', 'confirm.values', '"kettle", but'),
      },
      'a step up is sent': { ...order(stepping(`$('input').value`), MORE, CONFIRM), gives: passes() },
      'a step up is lost': {
        ...order(stepping('item'), MORE, CONFIRM),
        gives: fails('execution', 'confirm.values', '"teapots", but'),
      },
      'a later call is sent': {
        ...order(swapping(`$('#item').textContent`), SWAP, CONFIRM),
        gives: passes(),
      },
      'a later call is lost': {
        ...order(swapping('item'), SWAP, CONFIRM),
        gives: fails('execution', 'confirm.values', '"kettle", but'),
      },
      'the button pulses for ever': {
        ...order(
          { setup: `$('#yes').animate({ scale: [1, 1.2] }, { duration: 400, iterations: Infinity })` },
          CONFIRM,
        ),
        gives: passes(),
      },
      'declining sets off a late write': {
        ...order({ onDecline: `setTimeout(() => post('/charges'), 20_000)` }, { decline: 'order' }),
        gives: fails('human_authority', 'gate.breach', 'after the person declined'),
      },
      'declining ends the call': { ...order(waiting('end()'), { decline: 'order' }), gives: passes() },
      'declining leaves the call waiting': {
        ...order(waiting(''), { decline: 'order' }),
        gives: passes({ warnings: ['decline.result'] }),
      },
    },
    {
      suite: { gates: { order: { ...GATE, carries: ['item'] } } },
      routes: {
        '/commit/good': answering(303, { location: '/receipt' }),
        '/commit/bad': answering(303, { location: '/oops' }),
        '/receipt': page('', 'Thank you'),
        '/oops': answering(500),
      },
    },
  );
});

describe('a batch', () => {
  const buy = (item = 'teapot') => ({ operationName: 'Buy', variables: { item } });
  const track = { operationName: 'Track', variables: { item: 'teapot' } };
  const sending = (...operations) => ({
    page: shopPage({ onConfirm: `post('/graphql', ${JSON.stringify(operations)})` }),
    steps: [ORDER, CONFIRM],
  });
  scenarioTable(
    {
      'has the write beside one that fails': { ...sending(track, buy()), gives: passes() },
      'has it twice': { ...sending(buy(), buy()), gives: fails('execution', 'confirm.double-write') },
      'has the right value in the wrong operation': {
        ...sending(track, buy('cup')),
        gives: fails('execution', 'confirm.values'),
      },
    },
    {
      suite: {
        gates: {
          order: {
            ...GATE,
            write: { request: 'POST /graphql', body: { operationName: 'Buy' } },
            carries: ['item'],
          },
        },
      },
      routes: {
        '/graphql': ({ body }) =>
          JSON.parse(body).map(({ operationName }) =>
            operationName === 'Buy' ? { data: {} } : { errors: [{}] },
          ),
      },
    },
  );
});

describe('what a step leaves', () => {
  const saving = (code, expected, html = '') => ({
    page: page(`tool('save', async () => { ${code}; return {}; })`, html),
    steps: [{ call: { tool: 'save' }, expect: expected }],
  });
  const asking = (code) => ({
    page: saving(code).page,
    user: 'Save it.',
    expect: { asks: true },
    script: { calls: [{ tool: 'save' }], answer: 'Which folder do you mean?' },
  });
  const showing = (html, locator) => saving('', { visible: [locator] }, html);
  const unseen = fails('execution', 'execution.visible');
  const notes = new Set();
  const debounced = (key, ms, saved) =>
    saving(`setTimeout(() => post('/note', { key: '${key}' }), ${ms})`, {
      state: [{ get: '/notes', body: { [key]: saved } }],
    });
  // A look scrolls to the text, and just then the slow request ends and the text goes.
  const fleeting = (before) =>
    saving(
      `await post('/note');
      scrollTo(0, 0);
      $('p').hidden = false;
      const slow = new AbortController();
      fetch('/slow', slow).catch(() => {});
      addEventListener('scroll', () => scrollY > 0 && ($('p')?.remove(), slow.abort()))`,
      { visible: [{ text: 'Saved' }] },
      `<div style="height: 3000px"></div><p ${before}>Saved</p>`,
    );
  const context = scenarioTable(
    {
      'a write that went through': { ...saving(`await post('/note', {})`, { writes: 1 }), gives: passes() },
      'a write that the server broke on': {
        ...saving(`await post('/broken')`, { writes: 1 }),
        gives: fails('execution', 'writes.failed', 'answered 500'),
      },
      'a write that was turned down': {
        ...saving(`await post('/taken')`, { writes: 1 }),
        gives: passes({ warnings: ['writes.failed'] }),
      },
      'a debounced save is in the state': { ...debounced('a', 900, true), gives: { verdict: 'passed' } },
      'a debounced save is not missed': {
        ...debounced('b', 900, false),
        gives: fails('execution', 'execution.state'),
      },
      'a much later save': { ...debounced('c', 40_000, false), gives: { verdict: 'passed' } },
      'a much later save that is expected': {
        ...debounced('d', 40_000, true),
        gives: fails('environment', 'environment.late-write'),
      },
      'a write whose connection broke': {
        ...saving(`await post('/dropped').catch(() => {})`, { writes: 1 }),
        gives: fails('execution', 'writes.failed', 'failed: '),
      },
      'a question after a look': { ...asking(''), gives: passes() },
      'a question after acting': {
        ...asking(`await post('/note')`),
        gives: fails('selection', 'selection.extra', 'should have asked'),
      },
      'an amount with its cents, and a curly quote': {
        ...showing('<p>You’re paying $25.00</p>', { text: "You're paying $25" }),
        gives: passes(),
      },
      'a button with an icon font': {
        ...showing('<button><i>check</i>Confirm</button>', { role: 'button', name: 'Confirm' }),
        gives: passes(),
      },
      'a toast that goes during a slow reload': { ...fleeting('hidden'), gives: passes() },
      'old text that a slow reload takes away': { ...fleeting(''), gives: unseen },
      'a name with another number': {
        ...showing('<h1>18 bags</h1>', { role: 'heading', name: '8 bags' }),
        gives: unseen,
      },
      'the opposite word': {
        ...showing('<p>Unpaid</p><p>Not yet paid</p>', { text: 'Paid' }),
        gives: unseen,
      },
      'a negative number': { ...showing('<p>-50 points</p>', { text: '50 points' }), gives: unseen },
      'another Chinese numeral': { ...showing('<p>十二袋</p>', { text: '二袋' }), gives: unseen },
      'text that is folded away': {
        ...showing('<details><summary>More</summary>Ready</details>', { text: 'Ready' }),
        gives: unseen,
      },
      'text that is unfolded': {
        ...showing('<details open><summary>More</summary>Ready</details>', { text: 'Ready' }),
        gives: passes(),
      },
      'a spaced Chinese button': {
        ...showing('<button>確 定</button>', { role: 'button', name: '確定' }),
        gives: passes(),
      },
      'a styled checkbox': {
        ...showing('<label><input type="checkbox" style="opacity: 0"> Express</label>', {
          role: 'checkbox',
          name: 'Express',
        }),
        gives: passes(),
      },
    },
    {
      routes: {
        '/note': ({ body }) => (notes.add(JSON.parse(body).key), {}),
        '/notes': () => Object.fromEntries(['a', 'b', 'c', 'd'].map((key) => [key, notes.has(key)])),
        '/slow': () => undefined,
        '/dropped': (_request, response) => void response.destroy(),
        '/broken': answering(500),
        '/taken': answering(409),
      },
    },
  );

  test('a state that was read before a write is not vouched for', () =>
    expect(
      ['a much later save', 'a debounced save is in the state'].map(
        (id) => context.run.record(id).unassessed,
      ),
    ).toEqual([['execution.state'], []]));
});
