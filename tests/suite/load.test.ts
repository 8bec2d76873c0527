import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSuites } from '../../harness/suite/load/index.js';
import { scenarioVersion } from '../../harness/suite/version.js';
import { project } from '../support/cli.js';

const SITE = 'site: { url: http://localhost }\n';
const load = (text, files = {}) =>
  loadSuites([path.join(project({ 'suite.yaml': text, ...files }), 'suite.yaml')])[0];
const scenario = (body: string) => `${SITE}scenarios:\n  - id: a\n${body.replace(/^/gm, '    ')}\n`;
const problemIn = (text, files = {}) => {
  try {
    load(text, files);
  } catch (error) {
    expect(error.name).toBe('UserError');
    return error.message.replaceAll(/^\S*\//gm, '');
  }
  throw new Error('The suite was accepted.');
};

describe('a wrong suite gets file, line and cause', () => {
  test.each([
    ['user: Hi\nexpect:\n  calls:\n    - tol: x', '7:11: Unknown key `tol`. Did you mean `tool`?'],
    [
      'user: Hi\nexpect:\n  calls:\n    - unorderd: []',
      '7:11: Unknown key `unorderd`. Did you mean `unordered`?',
    ],
    [
      'user: Hi\nexpect:\n  calls:\n    - tool: x\n      args: { n: { $gtee: 1 } }',
      '8:24: Unknown operator `$gtee`. Did you mean `$gte`?',
    ],
    [
      'user: Hi\nexpect:\n  calls:\n    - tool: x\n      result: { $pattern: "(" }',
      '8:21: `$pattern` is no valid regular expression',
    ],
    [
      'user: Hi\nexpect:\n  calls:\n    - tool: x\n      args: { n: { $gt: "1" } }',
      '8:24: `$gt` takes a number',
    ],
    ['user: Hi\nexpect:\n  calls: search', '6:7: `calls` must be a list, not text.'],
    ['user: Hi\nexpect: { writes: none }', '5:15: `writes` must be a number or a list, not text.'],
    [
      'user: Hi\nexpect: { extraCalls: readonly }',
      "5:15: `extraCalls` can't be `readonly`. Did you mean `read-only`?",
    ],
    [
      'user: Hi\nexpect: { answer: [{ type: icontain, value: x }] }',
      "5:26: `type` can't be `icontain`. Did you mean `icontains`?",
    ],
    ['user: Hi\nexpect: { visible: [{ txt: x }] }', '5:27: Unknown key `txt`. Did you mean `text`?'],
    ['user: Hi\nexpect: { calls: [{ tool: x }], forbid: [x] }', '5:37: `x` is both expected and forbidden.'],
    [
      'user: Hi\nscript: { answer: "{{ result.0 }}" }',
      '5:15: `{{ result.0 }}` starts with an unknown name. Did you mean `results`?',
    ],
    [
      'user: Hi\nscript:\n  answer: {{ results.0 }}',
      '6:7: `answer` must be text or a number, not a map of keys. Text that starts with `{{` needs quotes',
    ],
    [
      'user: Hi\nexpect: { calls: [{ tool: x, args: { a: { $pattern: "^[x-z]{3}$", $contains: a } } }] }',
      "5:15: The scripted agent can't make up a value for `a`",
    ],
    [
      'user: Note: this',
      '4:11: Nested mappings are not allowed in compact mappings. Text that starts with `{{` or holds a colon',
    ],
    ['path: /', '3:5: A scenario needs `user` or `steps`.'],
    ['user: Hi\nsteps: [{ goto: / }]', '3:5: A scenario has either `steps`'],
    ['steps:\n  - clik: { text: x }', '5:9: Unknown key `clik`. Did you mean `click`?'],
    ['steps:\n  - expect: {}', '5:9: Entry 1 of `steps` needs one of the keys `user`, `confirm`'],
    ['steps:\n  - click: { name: x }', '5:9: A locator is one of'],
    ['steps:\n  - confirm: order', '5:9: Unknown gate `order`. Known: none.'],
    ['steps:\n  - fault: { request: /api, status: 503 }', '5:18: `/api` is no request.'],
    [
      'steps:\n  - fault: { request: PSOT /api, status: 503 }',
      '5:18: Unknown method `PSOT`. Did you mean `POST`?',
    ],
  ])('%j', (body, message) => {
    const problem = problemIn(scenario(body));
    expect(problem.slice(0, message.length + 11)).toBe(`suite.yaml:${message}`);
  });

  test('a mistyped key is one problem, not also a missing key', () => {
    expect(problemIn(scenario('steps:\n  - usr: Hi'))).toBe(
      'suite.yaml:5:9: Unknown key `usr`. Did you mean `user`?',
    );
  });

  test.each([
    [
      'two scenarios with one id',
      `${scenario('user: Hi')}  - { id: a, user: Ho }`,
      {},
      'suite.yaml:5:7: Another scenario already has the id `a`.',
    ],
    ['a site with no address', 'site: {}\nscenarios: [{ id: a, user: Hi }]', {}, 'has no address'],
    [
      'a port with no command',
      'site: { url: "http://localhost:{port}" }\nscenarios: [{ id: a, user: Hi }]',
      {},
      'suite.yaml:1:9: `{port}`',
    ],
    [
      'a mistake in a base',
      'extends: base.yaml',
      { 'base.yaml': 'gate: {}' },
      'base.yaml:1:1: Unknown key `gate`. Did you mean `gates`?',
    ],
    ['a base that is not there', 'extends: bas.yaml', { 'base.yaml': '' }, 'Did you mean `base.yaml`?'],
    [
      'bases in a circle',
      'extends: base.yaml',
      { 'base.yaml': 'extends: suite.yaml' },
      'the chain has no end',
    ],
    ['a list for a suite', '- id: a', {}, 'A suite must be a map of keys, not a list.'],
    [
      'a gate with nothing to press',
      `gates: { order: { tool: t, write: POST /o } }\n${scenario('steps: [{ confirm: order }]')}`,
      {},
      'has no `confirm` locator',
    ],
    ['a Markdown fence', '```yaml\nscenarios: []\n```', {}, 'which belong to Markdown'],
    ['a comment in JSON', '// Cases\n[\n  { "name": "a" }\n]', {}, 'JSON has none'],
    ['a no-break space', 'tools:\n  a:\n    description:\u00A0Finds\n    result: 1', {}, 'no-break'],
    ['another encoding', Buffer.from([0x61, 0x3a, 0x20, 0xa4, 0xa4]), {}, 'not valid UTF-8'],
  ])('%s', (_name, text, files, message) => expect(problemIn(text, files)).toContain(message));
});

test('a base gives the site, rules and gates, and its command runs in its own folder', () => {
  const base = {
    site: { url: 'http://localhost:{port}', start: 'serve' },
    writes: { ignore: 'POST /a' },
    gates: { order: { tool: 't', write: 'POST /o' } },
  };
  const suite = load(
    {
      extends: 'shared/base.yaml',
      site: { reset: 'POST /r' },
      writes: { ignore: ['POST /b'] },
      scenarios: [{ id: 1, user: 'Hi' }],
    },
    { 'shared/base.yaml': base },
  );
  expect(suite).toMatchObject({
    site: { start: 'serve', reset: 'POST /r', cwd: expect.stringMatching(/shared$/) },
    writes: { ignore: ['POST /a', 'POST /b'] },
    gates: { order: { write: ['POST /o'] } },
    scenarios: [{ id: '1', steps: [{ user: 'Hi' }] }],
  });
});

test('a folder gives the suites directly in it', () => {
  const dir = project({
    'b.yml': scenario('user: Hi'),
    'a.json': { site: { url: 'http://localhost' }, scenarios: [{ id: 'a', user: 'Hi' }] },
    'base.yaml': SITE,
    'more/c.yaml': 'wrong',
  });
  expect(loadSuites([dir]).map(({ name }) => path.basename(name))).toEqual(['a.json', 'b.yml']);
});

test('files as Windows saves them read the same', () => {
  const text = scenario('user: 你好');
  const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  for (const bytes of [Buffer.from(saved), Buffer.from(saved, 'utf16le')])
    expect(load(bytes).scenarios).toEqual(load(text).scenarios);
});

test("a scenario's version follows what judges it, and not its script or the site's address", () => {
  const versionOf = (text) => ((suite) => scenarioVersion(suite.scenarios[0], suite))(load(text));
  const plain = scenario('user: Hi');
  const same = [
    scenario('user: Hi\nscript: { answer: Ho }'),
    plain.replace('localhost', 'staging'),
    scenario('steps: [{ user: Hi }]'),
  ];
  const other = [
    scenario('user: Ho'),
    scenario('user: Hi\nexpect: { writes: 0 }'),
    `${plain}writes: { ignore: [POST /a] }`,
  ];
  expect(same.map(versionOf)).toEqual(same.map(() => versionOf(plain)));
  expect(new Set([plain, ...other].map(versionOf)).size).toBe(4);
});
