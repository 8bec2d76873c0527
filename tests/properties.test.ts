import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify as toCsv } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify as toYaml } from 'yaml';
import { UserError } from '../harness/base/errors.js';
import { neverRan } from '../harness/record/record.js';
import { newRunId, recordId, releaseFolder } from '../harness/store/layout.js';
import { readRun } from '../harness/store/run-reader.js';
import { RunWriter } from '../harness/store/run-writer.js';
import { integrityOf } from '../harness/store/seal.js';
import { loadSuites } from '../harness/suite/load/index.js';
import { eventsOf } from '../harness/trace/events.js';
import { importFile } from '../harness/trace/importers/index.js';
import { project } from './support/cli.js';
import { record } from './support/records.js';

const holds = (property: fc.IProperty<unknown[]>, numRuns = 60) => fc.assert(property, { seed: 11, numRuns });
const dir = project();
const saved = (name, content) => {
  const file = path.join(dir, `我的 ${name}`);
  writeFileSync(file, content);
  return file;
};

const words = fc
  .string({ unit: fc.constantFrom(...'ab 1:#,;"\'-[茶\n'.split('')), maxLength: 12 })
  .map((text) => `q${text}q`);
/** The ways in which editors save a text. */
const saving = fc.constantFrom(
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le').swap16(),
);
const args = fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.oneof(words, fc.integer(), fc.boolean()), {
  noNullPrototype: true,
  maxKeys: 3,
});
const turns = fc.array(fc.record({ user: words, args }), { minLength: 1, maxLength: 3 });

test('a suite and an evals.json load as they were written, however they are saved', () => {
  holds(
    fc.property(turns, saving, fc.constantFrom('yaml', 'json', 'evals'), (written, save, kind) => {
      const suite = {
        scenarios: written.map((turn, id) => ({
          id,
          user: turn.user,
          expect: { calls: [{ tool: 't', args: turn.args }] },
        })),
      };
      const evals = written.map((turn) => ({
        messages: [{ role: 'user', content: turn.user }],
        expectedCall: [{ functionName: 't', arguments: turn.args }],
      }));
      const text =
        kind === 'yaml' ? toYaml(suite) : JSON.stringify(kind === 'json' ? suite : evals, undefined, '\t');
      const [{ scenarios }] = loadSuites([saved('suite.yaml', save(text))], { url: 'http://localhost' });
      expect(
        scenarios.map(({ steps: [step] }) => ({ user: step.user, args: step.expect.calls[0].args })),
      ).toEqual(written);
    }),
  );
});

test('cases load as they were written, with any delimiter', () => {
  holds(
    fc.property(
      fc.array(words, { minLength: 1, maxLength: 4 }),
      saving,
      fc.constantFrom(',', ';', '\t'),
      (questions, save, delimiter) => {
        const cases = saved(
          'cases.csv',
          save(
            toCsv([['ID', 'Question'], [], ...questions.map((text, index) => [index, text])], { delimiter }),
          ),
        );
        const [{ scenarios }] = loadSuites([
          saved('suite.json', JSON.stringify({ scenarios: [{ id: 'a', cases, user: '{{ question }}' }] })),
        ]);
        expect(scenarios.map(({ steps }) => steps[0].user)).toEqual(questions);
      },
    ),
  );
});

const KEYS =
  'scenarios id user steps expect calls tool args site url gates write confirm vars cases defaults messages role content expectedCall functionName tool_calls function name arguments type $pattern'.split(
    ' ',
  );
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 5 },
    fc.constantFrom(null, 0, true, '', 'user', 'assistant', 'tool', '(', '{{ x }}'),
    fc.array(tie('junk'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS), tie('junk'), { maxKeys: 4 }),
  ),
}));
const troubleOf = (read) => {
  try {
    read();
    return undefined;
  } catch (error) {
    return error instanceof UserError ? undefined : error;
  }
};

test('whatever a suite or a trace file holds, it is read or refused with a message', () => {
  const shaped = fc.oneof(
    junk,
    junk.map((expect) => ({ scenarios: [{ id: 'a', user: 'Hi', expect }] })),
    fc.array(junk).map((rest) => [{ messages: [{ role: 'user', content: 'Hi' }, ...rest] }]),
  );
  holds(
    fc.property(shaped, (value) => {
      const file = saved('junk.json', JSON.stringify(value));
      expect([
        troubleOf(() => loadSuites([file], { url: 'http://localhost' })),
        troubleOf(() => [...importFile(file)]),
      ]).toEqual([undefined, undefined]);
    }),
    500,
  );
});

test('a transcript keeps every message and call, however it is saved', () => {
  holds(
    fc.property(turns, saving, (written, save) => {
      const messages = written.flatMap((turn, index) => [
        { role: 'user', content: turn.user },
        {
          role: 'assistant',
          tool_calls: [{ id: `c${index}`, function: { name: 't', arguments: JSON.stringify(turn.args) } }],
        },
        { role: 'tool', tool_call_id: `c${index}`, content: '{}' },
        { role: 'assistant', content: turn.user },
      ]);
      const [{ trace }, ...rest] = importFile(
        saved('chat.jsonl', save(`\n${JSON.stringify({ id: 1, messages })}\n\n`)),
      );
      expect([rest, eventsOf(trace.events, 'call').map(({ input }) => input)]).toEqual([
        [],
        written.map((turn) => turn.args),
      ]);
      expect(eventsOf(trace.events, 'message').map(({ text }) => text)).toEqual(
        written.flatMap(({ user }) => [user, user]),
      );
    }),
  );
});

test('no two releases share a folder, and none leaves the store', () => {
  const name = fc.string({
    unit: fc.constantFrom('.', '..', '/', '\\', '%', '2E', 'a', '茶'.repeat(40), '\0', ':'),
    minLength: 1,
    maxLength: 5,
  });
  holds(
    fc.property(name, name, (a, b) => {
      expect(path.dirname(releaseFolder('out', a))).toBe('out');
      expect(Buffer.byteLength(path.basename(releaseFolder('out', a)))).toBeLessThan(256);
      expect(releaseFolder('out', a) === releaseFolder('out', b)).toBe(a === b);
    }),
    500,
  );
});

test('a run that is cut at any byte keeps its whole records, shows the rest as not run, and fails its seal', () => {
  holds(
    fc.property(
      fc.array(words, { minLength: 1, maxLength: 4 }),
      fc.double({ min: 0, max: 0.999, noNaN: true }),
      (names, share) => {
        const id = newRunId();
        const records = names.map((scenario, index) =>
          JSON.parse(JSON.stringify(record('passed', { id: recordId(id, index, scenario), scenario }))),
        );
        const writer = RunWriter.create(dir, {
          id,
          release: 'v1',
          browser: null,
          plan: records.map((each) => neverRan(each)),
          suites: [],
        });
        for (const each of records) writer.append(each);
        writer.seal();
        expect([readRun(writer.dir).records, integrityOf(writer.dir).is]).toEqual([records, 'sealed']);

        const file = path.join(writer.dir, 'records.jsonl');
        const bytes = readFileSync(file);
        const end = Math.floor(bytes.length * share);
        truncateSync(file, end);
        const whole = bytes.subarray(0, end + 1).filter((byte) => byte === 10).length;
        expect(readRun(writer.dir).records.map(({ verdict }) => verdict)).toEqual(
          names.map((_name, index) => (index < whole ? 'passed' : 'not_run')),
        );
        expect(integrityOf(writer.dir).is).toBe('edited');
      },
    ),
  );
});
