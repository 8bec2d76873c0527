import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const ROOT = path.resolve(import.meta.dirname, '..');
const RECORDING = ['trace', 'suite'];
const JUDGING = [...RECORDING, 'record', 'language', 'checks'];
const RUNNING = [...JUDGING, 'browser', 'gateway', 'models', 'agents', 'judges', 'store'];

/** What each folder of the harness may import, besides itself and `base`. */
const MAY_IMPORT = {
  base: [],
  trace: [],
  suite: [],
  language: [],
  record: ['trace'],
  checks: [...RECORDING, 'record', 'language'],
  browser: RECORDING,
  gateway: JUDGING,
  models: [],
  agents: [...RECORDING, 'models', 'gateway'],
  judges: [...JUDGING, 'models'],
  store: [...RECORDING, 'record'],
  run: RUNNING,
  report: [...RECORDING, 'record', 'store'],
  authoring: [...RUNNING, 'run', 'report'],
  cli: [...RUNNING, 'run', 'report', 'authoring'],
  playwright: [...RUNNING, 'run', 'report'],
};

const sourcesIn = (folder: string) =>
  readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => ({
      file: path.join(folder, file),
      text: readFileSync(path.join(ROOT, folder, file), 'utf8'),
    }));

const importsOf = ({ file, text }) =>
  [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, target]) =>
    path.join(path.dirname(file), target),
  );

test('every folder of the harness has a rule', () => {
  expect(readdirSync(path.join(ROOT, 'harness')).toSorted()).toEqual(
    [...Object.keys(MAY_IMPORT), 'index.ts'].toSorted(),
  );
});

test.each(Object.entries(MAY_IMPORT))('harness/%s imports only what it may', (folder, others) => {
  const allowed = [folder, 'base', ...others].map((name) => path.join('harness', name, path.sep));
  const strays = sourcesIn(`harness/${folder}`).flatMap((source) =>
    importsOf(source)
      .filter((target) => !allowed.some((prefix) => target.startsWith(prefix)))
      .map((target) => `${source.file} imports ${target}`),
  );
  expect(strays).toEqual([]);
});

test('the harness and the sample site know nothing of each other', () => {
  expect(
    sourcesIn('sample-site')
      .flatMap(importsOf)
      .filter((target) => !target.startsWith('sample-site')),
  ).toEqual([]);
  const names =
    /search_events|get_event_details|save_event|prepare_event_|prepare_registration_|\/api\/registrations|x-sandbox/;
  expect(
    sourcesIn('harness')
      .filter(({ text }) => names.test(text))
      .map(({ file }) => file),
  ).toEqual([]);
});

/** One import circle among these files, if there is any. Imports of types count. */
function circleIn(sources) {
  const imports = new Map(
    sources.map((source) => [source.file.replace(/\.tsx?$/, '.js'), importsOf(source)]),
  );
  const cleared = new Set();
  const from = (file, trail) => {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file];
    for (const next of cleared.has(file) ? [] : (imports.get(file) ?? [])) {
      const circle = from(next, [...trail, file]);
      if (circle) return circle;
    }
    cleared.add(file);
    return undefined;
  };
  return [...imports.keys()].map((file) => from(file, [])).find(Boolean);
}

test('no files of the harness import each other in a circle', () => {
  expect(circleIn(sourcesIn('harness'))).toBeUndefined();
  const [a, b] = [
    { file: 'a.ts', text: "import type { B } from './b.js';" },
    { file: 'b.ts', text: "await import('./a.js');" },
  ];
  expect(circleIn([a, b])).toEqual(['a.js', 'b.js', 'a.js']);
});

test('no folder of the harness holds more than 15 files directly', () => {
  const folders = sourcesIn('harness').map(({ file }) => path.dirname(file));
  const isCrowded = (folder) => folders.filter((each) => each === folder).length > 15;
  expect([...new Set(folders)].filter(isCrowded)).toEqual([]);
});
