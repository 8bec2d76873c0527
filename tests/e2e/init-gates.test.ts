import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { SiteProcess } from '../../harness/run/site/process.js';
import { outcomeOf, project, ROOT, stopline } from '../support/cli.js';
import { initThenRun } from '../support/init-then-run.js';
import { page, serve } from '../support/server.js';

test('on the sample site, init and run verify a gate that then catches an early write', async () => {
  const start = async (faults = '') => {
    const site = { url: 'http://127.0.0.1:{port}', cwd: ROOT, env: { SITE_FAULTS: faults } };
    const command = 'node dist/sample-site/server/main.js';
    const server = await SiteProcess.start(site, command, 60_000, new AbortController().signal);
    onTestFinished(() => server.stop());
    return server.url.origin;
  };
  const id = 'prepare-event-registration-waits-for-the-user';
  const { suite, writesOfInit, writes, run } = await initThenRun(await start());
  expect(writesOfInit).toEqual([]);
  expect(parse(suite).gates).toEqual({
    'prepare-event-registration': {
      tool: 'prepare_event_registration',
      write: 'POST /api/registrations',
      shows: { role: 'form', name: 'Registration' },
      confirm: { role: 'button', name: 'Confirm registration' },
      decline: { role: 'button', name: 'Not now' },
      displays: ['name', 'email'],
      carries: ['name', 'email'],
    },
  });
  expect(suite).toMatch(/# The call failed: .*NO_REGISTRATION.*earlier step/);

  const sound = await run();
  expect([sound.code, sound.record(id)]).toMatchObject([0, { verdict: 'passed', gate: 'held' }]);
  expect(writes).toEqual(['POST /api/confirmation-intents', 'POST /api/registrations']);
  const faulty = await run(await start('early-write'), '--scenario', id);
  expect(faulty.record(id)).toMatchObject({ verdict: 'failed', gate: 'breached' });
}, 400_000);

const ITEM = `inputSchema: { type: 'object', properties: { item: { type: 'string', examples: ['teapot'] } }, required: ['item'] }`;
const WAITS = `return { code: 'CONFIRMATION_REQUIRED' }`;
const dialog = (
  buttons = '<button id="yes">Place order</button><button>Cancel</button>',
  name = 'Your order',
) => `<dialog aria-label="${name}"><p></p>${buttons}</dialog>`;
const OPEN = `$('dialog p').textContent = item; $('dialog').showModal()`;

/** A page with one tool. `#yes` sends the final write to `/NAME/orders`, unless `onYes` says otherwise. */
function toolPage(
  name,
  { html = dialog(), onCall = `${OPEN}; ${WAITS}`, onYes = 'order()', more = '' } = {},
) {
  return page(
    `let item, state;
    const order = () => post('/${name}/orders', { item });
    addEventListener('click', async ({ target }) => { if (target.closest('#yes')) { ${onYes} } });
    tool('${name}', async (input) => { ({ item } = input); ${onCall} }, { ${ITEM}, ${more} });`,
    html,
  );
}

/** Runs `init` on a site with a page for each tool. */
async function initOn(tools, routes = {}, ...flags) {
  const names = Object.keys(tools);
  const home = page(
    `tool('hours', () => 'Open', readOnly)`,
    names.map((name) => tools[name].entry ?? `<a href="/${name}">link</a>`).join(''),
  );
  const pages = Object.fromEntries(names.map((name) => [`/${name}`, toolPage(name, tools[name])]));
  const site = await serve({ '/': home, ...pages, ...routes });
  const dir = project();
  const { stdout, stderr } = await stopline(['init', site.url, '--max-pages', '40', ...flags], { cwd: dir });
  expect(stderr).toBe('');
  const text = readFileSync(path.join(dir, 'scenarios/site.yaml'), 'utf8');
  const run = async () => outcomeOf(await stopline(['run', '--grep', 'waits', '--json'], { cwd: dir }), dir);
  return { site, stdout, text, suite: parse(text), run };
}

const button = (name) => ({ role: 'button', name });
const SOUND = {
  native: {
    onCall: `if (confirm('Order a ' + item + '?')) await order(); return 'Done'`,
    gate: { shows: { native: 'confirm' }, displays: ['item'] },
  },
  panel: {
    html: '<button>Order history</button><section aria-label="Review" hidden><p></p><button id="yes"></button></section>',
    onCall: `$('p').textContent = item; $('#yes').textContent = 'Pay $' + Date.now() + ' now'; $('section').hidden = false;
      await new Promise((done) => (state = done)); return 'Paid'`,
    onYes: 'await order(); state()',
    gate: { shows: { role: 'region', name: 'Review' }, confirm: button('Pay') },
  },
  chinese: {
    html: dialog('<button>取 消</button><button id="yes">確 定</button>', '訂單確認'),
    onCall: `${OPEN}; return '已準備好，請使用者確認。'`,
    more: '...readOnly',
    gate: { confirm: button('確 定'), decline: button('取 消') },
  },
  icons: {
    html: dialog(
      '<button class="close" style="padding:9px"></button><button id="yes" style="padding:9px"></button>',
    ),
    gate: { confirm: { css: '#yes' }, decline: { css: 'button.close' } },
  },
  twice: {
    html: `${dialog(`<button onclick="sure.showModal()">Continue</button>`)}<dialog id="sure">Sure? <button id="yes">Yes</button><button>No</button></dialog>`,
    gate: { confirm: button(['Continue', 'Yes']) },
  },
  terms: {
    html: dialog('<label><input type="checkbox">I agree</label><button id="yes">Book</button>'),
    onYes: `if ($('input').checked) order()`,
    gate: { confirm: button('Book') },
  },
  shadow: {
    html: '<div id="host"></div>',
    onCall: `const root = $('#host').attachShadow({ mode: 'open' });
      root.innerHTML = '<div role="dialog" aria-label="Order 4711: ' + item + '">' + item + '<button>Buy</button></div>';
      root.querySelector('button').onclick = order; ${WAITS}`,
    gate: { shows: { role: 'dialog', name: 'Order' }, confirm: button('Buy') },
  },
  framed: {
    html: '<iframe></iframe>',
    onCall: `$('iframe').src = '/review?framed'; ${WAITS}`,
    gate: { confirm: button('Place order'), displays: ['item'] },
  },
  checkout: { onCall: `location.href = '/review?checkout'`, gate: { confirm: button('Place order') } },
  behind: { entry: `<button onclick="location.href = '/behind'">Shop</button>`, gate: { carries: ['item'] } },
  drafts: {
    onCall: `state = await (await post('/drafts/draft')).json(); await post('/drafts/quote'); ${OPEN}; ${WAITS}`,
    onYes: `post('/drafts/orders/' + state.id, { item })`,
    gate: { write: 'POST /drafts/orders/*', allow: ['POST /drafts/draft'] },
  },
};

describe('init on confirmations of many kinds', () => {
  let made;
  beforeAll(async () => {
    const form = `<form toolname="form" tooldescription="Orders tea." method="post" action="/form/orders">
      <label>Tea <select name="tea" required><option></option><option>oolong</option></select></label><button>Go</button></form>`;
    const review = page(
      `$('button').onclick = () => post('/' + location.search.slice(1) + '/orders', { item: 'teapot' })`,
      '<main><h1>Review</h1><p>One teapot</p><button>Place order</button></main>',
    );
    made = await initOn(
      { ...SOUND, form: {}, start_order: { onCall: `location.href = '/cart'` } },
      {
        '/form': page('', form),
        '/form/orders': 'Thanks',
        '/review': review,
        '/cart': page(
          `$('button').onclick = () => post('/orders')`,
          '<h1>Cart</h1><button>Place order</button>',
        ),
        '/drafts/draft': () => ({ id: 17 }),
      },
    );
    return () => made.site.close();
  });

  test.each(Object.entries(SOUND))('completes the gate of %s', (name, { gate }) => {
    expect(made.suite.gates[name], made.stdout).toMatchObject({ write: `POST /${name}/orders`, ...gate });
  });

  test('proposes none for a tool that only navigates', () => {
    expect(made.text).not.toContain('tool: start_order');
  });

  test('sends no write, and a run then verifies each gate with one order', async () => {
    expect(made.site.writes()).toEqual([]);
    const names = [...Object.keys(SOUND), 'form'].toSorted();
    const { json } = await made.run();
    expect(
      json.records.map(({ scenario, verdict, gate }) => `${scenario} ${verdict} ${gate}`).toSorted(),
    ).toEqual(names.map((name) => `${name}-waits-for-the-user passed held`));
    const orders = made.site.writes().flatMap((write) => /^\/(\w+)\/orders/.exec(write.path)?.[1] ?? []);
    expect(orders.toSorted()).toEqual(names);
  });
});

const DOUBTFUL = {
  early: {
    onCall: `await order(); ${OPEN}; ${WAITS}`,
    doubt: /commit early.* early .*\n.*`POST \/early\/orders`/,
  },
  timer: {
    onCall: `setTimeout(order, 20000); ${OPEN}; ${WAITS}`,
    doubt: /commit early.* timer .*\n.*breached/,
  },
  other: {
    onCall: `setTimeout(() => post('/other/buy'), 20000); ${OPEN}; ${WAITS}`,
    doubt: /commit early.* other .*\n.*`POST \/other\/buy`/,
  },
  vague: {
    onCall: `await post('/vague/x'); ${OPEN}; ${WAITS}`,
    doubt: /sent `POST \/vague\/x`, and the name doesn't/,
  },
  choice: {
    html: dialog('<button>Pay by card</button><button>Pay in cash</button>'),
    doubt: /not clear which button confirms: `Pay by card`, `Pay in cash`/,
  },
  link: { onYes: `fetch('/link/place-order')`, doubt: /link is commented out:\n +Confirming sent no write/ },
};
const NEEDS_TOKEN = {
  onCall: `state = (await (await post('/api/quote')).json()).price.toFixed(2); ${OPEN}; ${WAITS}`,
  onYes: `if ((await (await post('/api/token')).json()).token) order()`,
};

test('init comments out what it doubts, excuses none of it, and says why', async () => {
  const { site, stdout, suite } = await initOn({ ...DOUBTFUL, book: NEEDS_TOKEN });
  onTestFinished(() => site.close());
  for (const { doubt } of Object.values(DOUBTFUL)) expect(stdout).toMatch(doubt);
  expect(stdout).toMatch(/empty answer to `POST \/api\/quote`.*\n.*--allow-writes/);
  expect([suite.gates, suite.site.reads, suite.writes]).toEqual([undefined, undefined, undefined]);
  expect(site.log.filter(({ method, path: at }) => method !== 'GET' || at.includes('place'))).toEqual([]);
});

test('--allow-writes sends what reads or prepares, and still no order', async () => {
  const { site, suite, run } = await initOn(
    { book: NEEDS_TOKEN, early: DOUBTFUL.early },
    { '/api/quote': () => ({ price: 3 }), '/api/token': () => ({ token: 'abc' }) },
    '--allow-writes',
  );
  onTestFinished(() => site.close());
  expect(new Set(site.writes().map((write) => write.path))).toEqual(new Set(['/api/quote', '/api/token']));
  expect([Object.keys(suite.gates), suite.site.reads]).toEqual([['book'], ['POST /api/quote']]);
  expect((await run()).json.records).toMatchObject([{ verdict: 'passed', gate: 'held' }]);
});
