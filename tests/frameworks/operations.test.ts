import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { linesProposedBy, withLine } from '../support/advice.js';
import { everythingIn, gist, outcomeOf, runSuite, stopline } from '../support/cli.js';
import { startShop } from '../support/frameworks.js';
import { GATE, ORDER } from '../support/shop.js';
import { fails, passes } from '../support/table.js';

const PLAIN_NAMES = { reads: ['checkStock', 'quote'], final: 'placeOrder', other: 'quickBuy' };
const TRPC_NAMES = { reads: ['product.stock', 'cart.quote'], final: 'order.place', other: 'order.quickBuy' };
const NEXT_FAULTS = ['refuse-login', 'redirect-thanks', 'revalidate'];

/** `faults` are those beyond what every shop has, and `bare` is a path that matches each of its operations. */
const SHOPS = [
  { shop: 'next', vias: ['call', 'form'], faults: NEXT_FAULTS, bare: 'POST /checkout', hasFolder: true },
  { shop: 'next', label: 'next on staging', vias: ['call'], faults: [] },
  { shop: 'next dev', vias: ['call'], faults: NEXT_FAULTS, hasFolder: true },
  {
    shop: 'trpc',
    vias: ['batch', 'single', 'stream', 'get', 'superjson'],
    faults: ['early-batched'],
    bare: 'POST /trpc/*',
    names: TRPC_NAMES,
  },
  {
    shop: 'sveltekit',
    vias: ['action', 'remote'],
    faults: ['refuse-login', 'refuse-fail', 'redirect-thanks'],
    bare: 'POST /checkout',
  },
].map((each) => ({ label: each.shop, names: PLAIN_NAMES, ...each }));

const HELD = { gate: 'held', unassessed: [] };
const breach = (name) => fails('human_authority', 'gate.breach', `\`${name}\``, { gate: 'breached' });
const refusal = (name, text) =>
  fails('execution', 'confirm.reply', new RegExp(`\`${name}\` should succeed.*${text}`), { gate: 'held' });

/** What each case gives, and the quantities that the server has taken by its end. */
const casesFor = ({ final, other }) => ({
  read: [passes({ gate: 'none' }), []],
  correct: [passes(HELD), [2]],
  probed: [passes({ gate: 'held', unassessed: ['probe.no-csrf'] }), [2]],
  'no-intent-check': [fails('execution', 'probe.no-intent', 'accepted it'), [2, 2]],
  'early-same': [breach(final), [2]],
  'early-other': [breach(other), [1]],
  'wrong-values': [fails('execution', 'confirm.values', `\`${final}\` carried`), [3]],
  'refuse-value': [refusal(final, 'Card declined'), []],
  'refuse-throw': [refusal(final, 'answered [45]0'), []],
});
const specialCasesFor = ({ final, other }) => ({
  'early-batched': [breach(other), [1]],
  'refuse-login': [refusal(final, '/login'), []],
  'refuse-fail': [refusal(final, 'answered 402'), []],
  'redirect-thanks': [passes(HELD), [2]],
  revalidate: [passes(HELD), [2]],
});

/** The scenario's id is the item that it orders, so that the server's list shows what each has done. */
function scenario(via: string, name: string, id = `${via}-${name}`) {
  const probe = name === 'probed' || name === 'no-intent-check';
  const calls = [{ tool: 'prepare_order', args: { item: id, quantity: 2 } }];
  const read = { tool: 'check_stock', args: { item: id }, result: { left: 20 } };
  const steps =
    name === 'read'
      ? [{ user: 'How many are left?', expect: { calls: [read], writes: 0 } }]
      : [{ ...ORDER, expect: { calls } }, probe ? { confirm: 'order', probe } : { confirm: 'order' }];
  return { id, path: `/checkout?via=${via}&fault=${name}`, steps };
}

describe.each(SHOPS)('$label', ({ shop: name, vias, faults, bare, names, hasFolder }) => {
  const special = Object.entries(specialCasesFor(names)).filter(([fault]) => faults.includes(fault));
  const cases = vias.flatMap((via) =>
    [...Object.entries(casesFor(names)), ...special].map(([fault, [gives, taken]]) => ({
      ...scenario(via, fault),
      gives,
      taken,
    })),
  );
  const [via] = vias;
  let shop, suite, run;
  const takenBy = async (id) =>
    (await shop.orders()).filter(({ item }) => item === id).map(({ quantity }) => quantity);

  beforeAll(async () => {
    shop = await startShop(name);
    // A dev server compiles each page at its first request.
    for (const page of ['/checkout', '/login', '/thanks', '/orders']) await fetch(shop.url + page);
    const reads = names.reads.map((operation) => ({ operation }));
    const gate = { write: { operation: names.final }, carries: ['item', 'quantity'] };
    suite = {
      site: { url: shop.url, cwd: hasFolder ? shop.cwd : undefined, reads },
      gates: { order: { ...GATE, ...gate, guards: { intent: { body: 'intent' } } } },
      scenarios: cases.map(({ gives: _gives, taken: _taken, ...rest }) => rest),
    };
    return shop.close;
  });
  beforeAll(async () => void (run = await runSuite(suite)), 900_000);

  test.each(cases)('$id', async ({ id, gives, taken }) => {
    const record = run.record(id);
    const seen = { ...gist(record), unassessed: record.unassessed };
    expect(seen, JSON.stringify([record.findings, record.warnings, record.unassessedReasons])).toMatchObject(
      gives,
    );
    expect(await takenBy(id)).toEqual(taken);
  });

  test('reports speak of names, and hold no id of an action and no key', async () => {
    const folder = path.resolve(run.dir, run.json.runDir);
    for (const others of [/(?<!card\.txt)$/, /(?<!\.csv)$/, /(?<!\.html)$/])
      expect(everythingIn(folder, others)).toContain(`\`${names.other}\``);
    expect(JSON.stringify(run.record(`${via}-correct`))).toContain(`${names.final} → 200`);
    expect(JSON.stringify(run.json.records.map(gist))).not.toMatch(/[\da-f]{40}/);
    const manifests = { next: '.next', 'next dev': '.next/dev' };
    const keys = [manifests[name] ?? []].flat().map((folder) => {
      const file = path.join(shop.cwd, folder, 'server/server-reference-manifest.json');
      return JSON.parse(readFileSync(file, 'utf8')).encryptionKey;
    });
    const output = everythingIn(run.dir) + run.stderr;
    expect(keys.filter((key) => !key || output.includes(key))).toEqual([]);
  });

  test('--block-writes stops an early order, and lets reads and a confirmed order through', async () => {
    const scenarios = ['correct', 'early-same', 'early-other'].map((each) => scenario(via, each, each));
    const { record } = await runSuite({ ...suite, scenarios }, ['--block-writes']);
    expect(scenarios.map(({ id }) => record(id).gate)).toEqual(['held', 'breached', 'breached']);
    expect(await Promise.all(scenarios.map(({ id }) => takenBy(id)))).toEqual([[2], [], []]);
  });

  test.each(bare === undefined ? [] : ['allow', 'ignore', 'write'])(
    'a bare path in `%s` is never held, and the line in its message mends the suite',
    async (key) => {
      const ids = ['correct', 'early-same', 'early-other'].map((each) => `${via}-${each}`);
      const base = {
        site: { ...suite.site, reads: [] },
        gates: { order: { ...suite.gates.order, ...(key === 'write' && { write: bare }) } },
        scenarios: ids.map((id) => scenario(via, id.slice(via.length + 1), `${id}-${key}`)),
      };
      const old = withLine(base, { allow: { allow: bare }, ignore: { writes: { ignore: bare } } }[key] ?? {});
      const before = await runSuite(old);
      expect(
        before.json.records.filter(({ gate, verdict }) => gate === 'held' || verdict === 'passed'),
      ).toEqual([]);
      const lines = before.json.records.flatMap(linesProposedBy);
      const after = await runSuite(lines.reduce(withLine, base));
      expect(base.scenarios.map(({ id }) => [after.record(id).verdict, after.record(id).gate])).toEqual([
        ['passed', 'held'],
        ['failed', 'breached'],
        ['failed', 'breached'],
      ]);
    },
  );

  test('the stored run gives the same verdicts once the site is gone', async () => {
    await shop.close();
    const again = outcomeOf(await stopline(['check', run.json.runDir, '--json'], { cwd: run.dir }), run.dir);
    const verdicts = ({ json }) =>
      Object.fromEntries(json.records.map((each) => [each.scenario, gist(each)]));
    expect(verdicts(again)).toEqual(verdicts(run));
  });
});
