import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { addToSuite } from '../../harness/authoring/record/add-to-suite.js';

const ADDITIONS = [
  { path: ['site', 'reads'], value: [{ operation: 'quote' }], doubts: [] },
  { path: ['gates'], value: { order: { tool: 'order', write: 'POST /a: b' } }, doubts: [] },
  { path: ['gates'], value: { unsure: { tool: 'pay' } }, doubts: ['Nobody\nconfirmed.'] },
  { path: ['scenarios'], value: [{ id: 'new', steps: [{ user: '# no comment\n- no item' }] }], doubts: [] },
];

/** Whether `whole` is `part` with something inserted. */
const contains = (whole: string, part: string) => {
  let at = 0;
  return Array.from(part).every((character) => (at = whole.indexOf(character, at) + 1) > 0);
};

test.each([
  ['no key of them', 'site:\n  url: http://a # ours'],
  [
    'keys with only comments',
    'site:\n  url: http://a\n  reads:\ngates: # none yet\n  # old: {}\nscenarios:\n# end\n',
  ],
  [
    'lists at the margin',
    'scenarios:\n- id: a\n  user: Hi # last\n# between\nsite:\n    reads:\n    - POST /r\n',
  ],
  [
    'block scalars at the ends',
    'gates:\n  a:\n    tool: |\n      t\n\n  # kept\nscenarios:\n  - user: >\n      Hi\n      there\n',
  ],
  [
    'flow collections',
    'site: { url: http://a, reads: POST /r } # s\ngates: {}\nscenarios: [\n  { id: a }, # first\n]\n',
  ],
  ['one pattern for a list', 'site:\n  reads: { operation: stock } # one\n'],
  ['anchors and a document start', '---\nvars: &v { a: 1 }\nscenarios:\n  - id: a\n    vars: *v\n'],
  ['JSON', '{\n  "site": { "url": "http://a" },\n  "scenarios": [{ "id": "a" }]\n}\n'],
])('a suite with %s keeps all of its text', (_name, text) => {
  const before = parse(text);
  const after = ADDITIONS.reduce(addToSuite, text);
  expect(contains(after, text)).toBe(true);
  expect(parse(after)).toEqual({
    ...before,
    site: { ...before.site, reads: [before.site?.reads ?? [], ADDITIONS[0].value].flat() },
    gates: { ...before.gates, order: { tool: 'order', write: 'POST /a: b' } },
    scenarios: [before.scenarios ?? [], ADDITIONS[3].value].flat(),
  });
});
