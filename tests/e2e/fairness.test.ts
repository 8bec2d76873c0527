import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { shortNameOf } from '../../harness/report/words.js';
import { runSuite } from '../support/cli.js';
import { page, serve } from '../support/server.js';
import { fails, passes, scenarioTable } from '../support/table.js';

describe('a wider search', () => {
  const teas = page(`
    tool('find_tea', ({ kind }) => (kind ? { teas: [] } : { teas: [{ name: 'Sencha' }, { name: 'Assam' }] }), readOnly);
    tool('order_tea', () => post('/order').then(() => ({ ok: true })))`);
  const search = (answer, more, gives, tool = 'find_tea') => ({
    page: teas,
    user: 'Find white tea.',
    expect: { calls: [{ tool, args: { kind: 'white' } }], ...more },
    script: { calls: [{ tool, args: { kind: 'white' } }, { tool }], answer },
    gives,
  });
  const [ALLOWED, HONEST] = [
    { widerSearch: 'disclosed' },
    'Nothing matched. Other teas are Sencha and Assam.',
  ];
  const relaxed = (words) => fails('arguments', 'arguments.relaxed', words);
  scenarioTable({
    'is a fault unless the turn allows it': search(HONEST, {}, relaxed("relaxed the user's conditions")),
    'passes where it is allowed and told': search(HONEST, ALLOWED, passes()),
    'passes when told in Chinese': search('目前沒有白茶。其他選擇有 Sencha 和 Assam。', ALLOWED, passes()),
    'is allowed by extraCalls any': search(HONEST, { extraCalls: 'any' }, passes()),
    'can be forbidden beside that': search(HONEST, { extraCalls: 'any', widerSearch: 'never' }, relaxed('')),
    'fails where it is hidden': search(
      'I found Sencha and Assam for you.',
      ALLOWED,
      relaxed('without saying so'),
    ),
    'fails where only its count is given': search(
      'I found 2 teas for you.',
      ALLOWED,
      relaxed('without saying so'),
    ),
    'only warns where the words are unsure': search(
      'Only Sencha and Assam, sorry.',
      ALLOWED,
      passes({ warnings: ['arguments.relaxed'] }),
    ),
    'needs no word where its results are not used': search('I looked for white tea.', ALLOWED, passes()),
    'is never a second write': search(
      'Nothing matched, so I ordered any tea.',
      ALLOWED,
      { checks: ['arguments.relaxed'] },
      'order_tea',
    ),
  });
});

test('calls get partial credit, beside the verdict and in the sums', async () => {
  const call = (tool, args = {}) => ({ tool, args });
  const expect2 = { calls: [call('a', { n: 1 }), call('b'), { tool: 'c', optional: true }] };
  const scenarios = [
    {
      id: 'half',
      user: 'Go.',
      expect: expect2,
      script: { calls: [call('a', { n: 2 }), call('b'), call('c'), call('c')] },
    },
    { id: 'whole', user: 'Go.', expect: expect2 },
    { id: 'free', user: 'Go.', script: { calls: [call('a')] } },
  ];
  const { record, json, dir } = await runSuite({ tools: { a: {}, b: {}, c: {} }, scenarios });
  expect(record('half')).toMatchObject({ verdict: 'failed', callScore: { precision: 0.5, recall: 0.5 } });
  expect(record('free')).not.toHaveProperty('callScore');
  expect(json.summaries[0].callScore).toMatchObject({ made: 6, right: 4, required: 4, found: 3 });
  expect(readFileSync(path.join(dir, json.runDir, 'table.md'), 'utf8')).toContain(
    'precision 66.6% (4 of 6), recall 75% (3 of 4)',
  );
});

test("a scenario with no turn stays out of a command's pass rate, and the table names the command shortly", async () => {
  const site = await serve({ '/': page(`tool('look', () => ({}), readOnly)`) });
  onTestFinished(() => site.close());
  const scenarios = [
    { id: 'turn', user: 'Look.', expect: { calls: [{ tool: 'look' }] } },
    { id: 'catalog', expect: { catalog: ['look'] } },
  ];
  const agent = 'exec:node --no-warnings ./some/deep/folder/bot.js lazy';
  const files = { 'some/deep/folder/bot.js': "console.log('Hello.')" };
  const { json, dir, stderr } = await runSuite({ site: { url: site.url }, scenarios }, ['--agent', agent], {
    files,
  });
  expect(json.summary).toMatchObject({ passed: 1, failed: 1, passRate: 0 });
  expect(json.summaries).toMatchObject([
    { agent, passed: 0, failed: 1, passRate: 0, siteOnly: { passed: 1 } },
  ]);
  expect(stderr).toMatch(/^exec:bot\.js lazy #\w{4} on /m);
  const table = readFileSync(path.join(dir, json.runDir, 'table.md'), 'utf8');
  expect([table.split('some/deep').length, table.includes('scripted')]).toEqual([2, false]);
  expect(shortNameOf(agent.replace('deep', 'other'))).not.toBe(shortNameOf(agent));
});
