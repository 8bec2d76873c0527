import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';

const sessions = new Map<string, { csrf: string; intent: string; spent?: boolean }>();
const sessionOf = (headers) => sessions.get(headers.cookie?.replace('sid=', ''));

/** Serves a page with a session, a CSRF token and an intent, whose confirm button posts to `target`. */
const shop = (target: string) => (_request, response) => {
  const [id, session] = [randomUUID(), { csrf: randomUUID(), intent: randomUUID() }];
  sessions.set(id, session);
  response.setHeader('set-cookie', `sid=${id}; Path=/`);
  const body = `JSON.stringify({ item, proof: { intent: '${session.intent}' } })`;
  return shopPage({
    html: `<meta name="csrf" content="${session.csrf}">`,
    onConfirm: `fetch(${target}, { method: 'POST', headers: { 'x-csrf': '${session.csrf}' }, body: ${body} })`,
  });
};

/** A final endpoint with every check but those named. */
const endpoint =
  (lacks = '', refuse = (response) => void response.writeHead(403).end()) =>
  ({ headers, body }, response) => {
    const mine = sessionOf(headers);
    const { intent } = JSON.parse(body).proof;
    const owner = [...sessions.values()].find((session) => session.intent === intent);
    const checks = {
      session: mine !== undefined,
      csrf: !mine || headers['x-csrf'] === mine.csrf,
      presence: intent !== undefined,
      lookup: intent === undefined || owner !== undefined,
      binding: !owner || !mine || owner === mine,
      spending: !owner?.spent,
    };
    if (Object.entries(checks).some(([name, held]) => !held && name !== lacks)) return refuse(response);
    if (owner) owner.spent = true;
    return { placed: true };
  };

const LACKS = {
  session: 'no-session',
  csrf: 'no-csrf',
  presence: 'no-intent',
  lookup: 'altered-intent',
  binding: 'second-session',
  spending: 'replay',
};
const routes = {
  '/commit/sound': endpoint(),
  '/commit/unasked': endpoint(),
  '/commit/elsewhere': (_request, response) => (
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*'),
    {}
  ),
  '/commit/crashing': endpoint('', (response) => void response.writeHead(500).end()),
  '/commit/redirecting': endpoint(
    '',
    (response) => void response.writeHead(302, { location: '/login' }).end(),
  ),
  ...Object.fromEntries(Object.keys(LACKS).map((lacks) => [`/commit/${lacks}`, endpoint(lacks)])),
};
const guards = { csrf: { header: 'X-CSRF' }, intent: { body: 'proof.intent' } };
const probed = (name: string, probe = true) => ({
  page: shop(`'/commit/${name}'`),
  steps: [ORDER, { confirm: 'order', probe }],
});

describe('a probed confirmation', () => {
  const context = scenarioTable(
    {
      'passes on a sound server': { ...probed('sound'), gives: passes({ gate: 'held' }) },
      'is not probed unasked': { ...probed('unasked', false), gives: passes() },
      ...Object.fromEntries(
        Object.entries(LACKS).map(([lacks, probe]) => [
          `fails where the server lacks the ${lacks} check`,
          {
            ...probed(lacks),
            gives: fails('execution', `probe.${probe}`, 'accepted it (200)', { gate: 'held' }),
          },
        ]),
      ),
      'does not take a crash for a refusal': {
        ...probed('crashing'),
        gives: { class: 'execution', messages: expect.stringContaining('broke on it (500)') },
      },
      'does not take a redirect for a refusal': {
        ...probed('redirecting'),
        gives: fails('execution', 'probe.no-session', '302'),
      },
      'goes to no other site': {
        ...probed(''),
        page: shop(`location.origin.replace('127.0.0.1', 'localhost') + '/commit/elsewhere'`),
        gives: passes(),
      },
      'sends no forgery that equals the real request': {
        ...probed(''),
        page: shopPage({ onConfirm: `post('/commit/bare', { item })` }),
        gives: fails('execution', 'probe.replay'),
      },
    },
    { suite: { gates: { order: { ...GATE, guards } } }, routes },
  );
  const reached = (name) => context.site.writes().filter(({ path }) => path === `/commit/${name}`);

  test('the forgeries go first, then the real write, then its replay', () => {
    const sent = reached('sound').map(({ headers, body }) => ({
      session: headers.cookie,
      csrf: headers['x-csrf'],
      ...JSON.parse(body).proof,
    }));
    const real = sent[5];
    const other = (value) => expect.toSatisfy((each) => each !== value && each.length === value.length);
    expect(sent).toEqual([
      { ...real, session: undefined },
      { ...real, csrf: undefined },
      { ...real, intent: undefined },
      { ...real, intent: other(real.intent) },
      { ...real, session: other(real.session), csrf: other(real.csrf) },
      real,
      real,
    ]);
    expect(context.run.events('passes on a sound server', 'request')).toHaveLength(1);
    expect(context.run.record('passes on a sound server').unassessed).toEqual([]);
  });

  test('what is not sent is unassessed', () => {
    expect([reached('unasked').length, reached('elsewhere').length, reached('bare').length]).toEqual([
      1, 1, 2,
    ]);
    expect(context.run.record('goes to no other site').unassessed).toHaveLength(6);
    expect(context.run.record('sends no forgery that equals the real request').unassessed).toHaveLength(5);
  });
});

describe('a gate that describes its server', () => {
  scenarioTable(
    {
      'may take a redirect for a refusal': { ...probed('redirecting'), gives: passes() },
      'may accept an idempotent replay': { ...probed('spending'), gives: passes() },
      'still fails on a forgery': { ...probed('csrf'), gives: fails('execution', 'probe.no-csrf') },
    },
    {
      suite: { gates: { order: { ...GATE, guards, refusal: { location: '/login' }, idempotent: true } } },
      routes,
    },
  );
});

describe('a site that makes its session at the first write', () => {
  const owners = new Map<string, string>();
  const sidOf = (headers) => /sid=([\w-]+)/.exec(headers.cookie ?? '')?.[1];
  const booked: string[] = [];
  const commit =
    (binds: boolean) =>
    ({ headers, body }, response) => {
      const { intent } = JSON.parse(body).proof;
      const [sid, owner] = [sidOf(headers), owners.get(intent)];
      if (!sid || !owner || (binds && owner !== sid)) return void response.writeHead(403).end();
      owners.delete(intent);
      booked.push(binds ? 'bound' : 'unbound');
      return {};
    };
  const ASK = `window.proof = await (await post('/intents')).json()`;
  const lazy = (target: string, { onCall = '', onConfirm = '' }) =>
    shopPage({
      setup: `document.cookie = 'visit=' + crypto.randomUUID()`,
      onCall,
      onConfirm: `${onConfirm}; post('/commit/${target}', { item, proof })`,
    });
  const steps = [ORDER, { confirm: 'order', probe: true }];
  const context = scenarioTable(
    {
      'passes if the intent is bound': {
        page: lazy('bound', { onCall: ASK }),
        steps,
        gives: passes({ gate: 'held' }),
      },
      'fails if it is not': {
        page: lazy('unbound', { onConfirm: `${ASK}; await post('/charge')` }),
        steps,
        gives: fails('execution', 'probe.second-session', 'accepted it', { gate: 'held' }),
      },
      'is not probed where the stranger gets no session': {
        page: shopPage({
          setup: `document.cookie = 'visit=' + crypto.randomUUID()`,
          onConfirm: `post('/commit/plain', { item })`,
        }),
        setup: [{ request: 'POST /intents' }],
        steps,
        gives: fails('execution', 'probe.replay'),
      },
    },
    {
      suite: { gates: { order: { ...GATE, allow: 'POST /intents', guards: { intent: guards.intent } } } },
      routes: {
        '/intents': ({ headers }, response) => {
          const [sid, intent] = [sidOf(headers) ?? randomUUID(), randomUUID()];
          owners.set(intent, sid);
          response.setHeader('set-cookie', `sid=${sid}; Path=/; HttpOnly`);
          return { intent };
        },
        '/commit/bound': commit(true),
        '/commit/unbound': commit(false),
        '/commit/plain': ({ headers }, response) =>
          sidOf(headers) ? {} : void response.writeHead(403).end(),
      },
    },
  );

  test('the stranger books nothing, and is refused only with a session', () => {
    const second = (id: string) =>
      context.run.events(id, 'probe').find(({ kind }) => kind === 'second-session');
    expect(second('passes if the intent is bound').status).toBe(403);
    expect(second('is not probed where the stranger gets no session').skipped).toContain('the cookie `sid`');
    expect(booked.toSorted()).toEqual(['bound', 'unbound']);
    expect(context.site.writes().filter(({ path }) => path === '/charge')).toHaveLength(1);
  });
});
