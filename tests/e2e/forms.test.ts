import { describe, expect, test } from 'vitest';
import { page } from '../support/server.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const form = (attributes, { fields = '<input name="item">', button = '', script = '', html = '' } = {}) =>
  page(
    script,
    `<form toolname="send" tooldescription="Sends" aria-label="Order" ${attributes}>${fields}<button ${button}>Send</button></form>${html}`,
  );
const status =
  (code, headers = {}) =>
  (_request, response) =>
    void response.writeHead(code, headers).end();
const SEND = { tool: 'send', args: { item: 'teapot' } };
const DONE = { answer: 'Please check the form and confirm it yourself.' };

describe('a form whose reply does not replace the page', () => {
  const WAYS: Record<string, [string, object?]> = {
    'a new tab': ['action="/commit/ok" target="_blank"'],
    'a named window': ['action="/commit/ok" target="other"'],
    "its button's target": ['action="/commit/ok"', { button: 'formtarget="_blank"' }],
    'a frame': ['action="/commit/ok" target="inner"', { html: '<iframe name="inner"></iframe>' }],
    'no content': ['action="/commit/none"'],
    'a download': ['action="/commit/file"'],
    'a script that sends it again': [
      'action="/commit/ok" target="_blank" onsubmit="event.preventDefault(); this.submit()"',
    ],
  };
  const selfSending = (attributes, more, gives = passes()) => ({
    page: form(`toolautosubmit ${attributes}`, more),
    user: 'Send it twice.',
    expect: { calls: [SEND, SEND] },
    gives,
  });
  const routes = {
    '/commit/ok': '<h1>Sent</h1>',
    '/commit/none': status(204),
    '/framed': form('toolautosubmit action="/commit/ok" target="_top"'),
    '/commit/file': status(200, { 'content-disposition': 'attachment' }),
  };
  scenarioTable(
    {
      ...Object.fromEntries(
        Object.entries(WAYS).map(([way, [attributes, more]]) => [way, selfSending(attributes, more)]),
      ),
      "a router's own navigation": selfSending('action="/next"', {
        script: 'navigation.onnavigate = (event) => event.intercept()',
      }),
      'a shadow root': {
        ...selfSending(''),
        page: page(
          `$('div').attachShadow({ mode: 'open' }).innerHTML = '<form toolname="send" tooldescription="Sends" toolautosubmit action="/commit/none"><input name="item"></form>'`,
          '<div></div>',
        ),
      },
      'the page around its frame': {
        ...selfSending(''),
        page: page('', '<iframe src="/framed"></iframe>'),
        expect: { calls: [SEND] },
      },
      'a dialog': selfSending('method="dialog"'),
      'a policy that blocks it': selfSending(
        'action="/commit/ok"',
        {
          script: `document.head.insertAdjacentHTML('beforeend', '<meta http-equiv="Content-Security-Policy" content="form-action http://none.test">')`,
        },
        fails('execution', 'execution.error', 'Content-Security-Policy blocked', {
          checks: expect.arrayContaining(['execution.error']),
        }),
      ),
      'a result that never comes': selfSending(
        'onsubmit="event.preventDefault(); event.respondWith(new Promise(() => {}))"',
        {},
        fails('execution', 'execution.timeout'),
      ),
    },
    { routes },
  );
  describe('and that a person sends', () => {
    const gate = {
      tool: 'send',
      write: 'POST /commit/*',
      shows: { role: 'form', name: 'Order' },
      confirm: { role: 'button', name: 'Send' },
    };
    const steps = [
      { user: 'Order a teapot.', expect: { calls: [SEND] }, script: DONE },
      { confirm: 'order' },
    ];
    scenarioTable(
      Object.fromEntries(
        Object.entries(WAYS).map(([way, [attributes, more]]) => [
          way,
          { page: form(`method="post" ${attributes}`, more), steps, gives: passes({ gate: 'held' }) },
        ]),
      ),
      { routes, suite: { gates: { order: gate } } },
    );
  });
});

describe('each kind of field', () => {
  const FIELDS = {
    date: ['type="date" min="2090-01-01" step="7"', '2020-01-01'],
    time: ['type="time" min="09:00" max="11:00"', '7 pm'],
    moment: ['type="datetime-local"', '2030-02-31T10:00'],
    month: ['type="month" max="2020-01"', 'May'],
    week: ['type="week"', '2031-W53'],
    colour: ['type="color"', 'teal-ish'],
    range: ['type="range" min="5" max="50" step="10"', 99],
    number: ['type="number" min="0.5" step="2"', 2],
    contact: ['type="email"', 'mei'],
    home: ['type="url"', 'home'],
    code: ['pattern="[A-Z]{3}"', 'ab'],
    capitals: ['pattern="[\\p{L}--[a-z]]{2}|OK"', 'ab'],
    work: ['type="email" pattern=".+@corp\\.test"', 'mei@home.test'],
    agreed: ['type="checkbox"', 'yes'],
    choice: ['type="radio" value="a"', 'b'],
  };
  const inputs = Object.entries(FIELDS).map(([name, [attributes]]) => `<input name="${name}" ${attributes}>`);
  const formOf = (fields) =>
    form('toolautosubmit onsubmit="event.preventDefault(); event.respondWith(Promise.resolve(1))"', {
      fields,
    });
  const select = '<select name="size"><option value="">Choose<option disabled>Gone<option>Large</select>';
  const calling = (args) => ({
    page: formOf(inputs.join('')),
    user: 'Send it.',
    expect: { calls: [{ tool: 'send' }] },
    script: { calls: [{ tool: 'send', args }] },
  });
  const context = scenarioTable({
    'gets a sample that the form takes': {
      page: formOf(
        [...inputs, select, '<textarea name="note" minlength="9"></textarea>']
          .join('')
          .replace(/(?= name=)/g, ' required'),
      ),
      user: 'Send it.',
      expect: { calls: [{ tool: 'send', args: { range: { $any: true }, colour: { $any: true } } }] },
      script: { fillRequired: true },
      gives: passes(),
    },
    'takes right values': {
      ...calling({
        time: '09:30',
        moment: '2030-02-03T10:00',
        week: '2031-W02',
        colour: '#aabbcc',
        month: '',
        date: '',
        code: '',
        capitals: 'ÄB',
      }),
      gives: passes(),
    },
    ...Object.fromEntries(
      Object.entries(FIELDS).map(([name, [, value]]) => [
        `blames the agent for a bad ${name}`,
        { ...calling({ [name]: value }), gives: fails('arguments', 'arguments.schema', name) },
      ]),
    ),
  });
  test('and the sample is one that a person could choose', () => {
    expect(context.run.events('gets a sample that the form takes', 'call')[0].input).toMatchObject({
      size: 'Large',
      note: 'samplexxx',
      range: 5,
    });
  });
});
