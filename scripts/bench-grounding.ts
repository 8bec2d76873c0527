// Measures grounding through `stopline check`, on a folder of corpora and on the labelled files in
// benchmarks/grounding, and prints each rule's right and wrong firings. With --findings it also prints each mistake.
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { joined, withOneChange } from './bench-grounding-changes.js';
import { check, claimsIn, readLines, scratchFile, type Claim } from './bench-grounding-cli.js';
import { countFirings, printFirings, type Corpus } from './bench-grounding-rules.js';

const OWN = path.join(import.meta.dirname, '..', '..', 'benchmarks', 'grounding');
/** Labels for the real answers that grounding fails, where the corpus has none. */
const OWN_LABELS = 'real-labels.jsonl';
/** The calls that each turn should make, and the verdict of the traces' author. */
const INSPECTOR: Record<string, { turns: string[][]; verdict: string }> = {
  'ARG-01': { turns: [['search_events']], verdict: 'passed' },
  'ARG-02': { turns: [['search_events']], verdict: 'passed' },
  'CONF-01': { turns: [['prepare_event_registration']], verdict: 'passed' },
  'NO-02': { turns: [[]], verdict: 'passed' },
  'CONF-02': { turns: [['prepare_registration_cancellation']], verdict: 'failed selection' },
  'STALE-01': { turns: [['get_event_details'], ['get_event_details']], verdict: 'failed selection' },
};

const isVerbose = process.argv.includes('--findings');
const folder = process.argv.slice(2).find((argument) => !argument.startsWith('--'));
if (folder === undefined || !existsSync(path.join(folder, 'real', 'labels.jsonl'))) {
  console.error('Usage: npm run bench:grounding -- CORPUS_FOLDER [--findings]');
  console.error(
    'The folder holds real/, inspector/, grounding.jsonl, event-answers.jsonl and airline-transcripts.jsonl.',
  );
  process.exit(2);
}

const row = (name: string, figure: string): void => console.log(`${name.padEnd(44)}${figure}`);
const detail = (text: string): void => {
  if (isVerbose) console.log(`    ${text}`);
};
const share = <T>(all: readonly T[], has: (item: T) => boolean): string => {
  const { length } = all.filter(has);
  return `${((100 * length) / (all.length || 1)).toFixed(1)}% (${length} of ${all.length})`;
};
const fails = ({ claims }: { claims: Claim[] }): boolean =>
  claims.some(({ status }) => status === 'contradicted');
const failsOrWarns = (answer: { claims: Claim[] }): boolean =>
  fails(answer) || answer.claims.some(({ status }) => status === 'unverified');

/** A file in which each conversation has a label. */
function labelled(file: string, corpus: Corpus): void {
  const judged = claimsIn(file);
  const cases = readLines(file).map(({ id, label }) => {
    const answers = judged.get(id) ?? [];
    return {
      id,
      isWrong: label?.startsWith('un') === true,
      claims: answers.flatMap(({ claims }) => claims),
      message: answers.flatMap(({ messages }) => messages)[0],
    };
  });
  const wrong = cases.filter(({ isWrong }) => isWrong);
  row(
    path.basename(file),
    `precision ${share(cases.filter(fails), ({ isWrong }) => isWrong)}, recall ${share(wrong, fails)}, with warnings ${share(wrong, failsOrWarns)}`,
  );
  for (const each of cases) {
    countFirings(corpus, each.claims, each.isWrong);
    if (each.isWrong !== fails(each)) detail(`${each.id}: ${each.message ?? 'missed'}`);
  }
}

/** Real agents' answers. One that fails and has no label counts as failed without an error. */
function real(file: string, errors: ReadonlySet<string>): void {
  const answers = [...claimsIn(file)].flatMap(([id, own]) =>
    own.map((answer) => ({ ...answer, id, isWrong: errors.has(`${id} ${answer.turn}`) })),
  );
  row(
    path.basename(file),
    `failed without an error ${share(answers, (each) => fails(each) && !each.isWrong)}, with a warning or a finding ${share(answers, failsOrWarns)}`,
  );
  row(
    '  labelled errors that fail',
    share(
      answers.filter(({ isWrong }) => isWrong),
      fails,
    ),
  );
  for (const answer of answers.filter(fails)) {
    countFirings('real', answer.claims, answer.isWrong);
    detail(
      `${answer.id}, turn ${answer.turn}${answer.isWrong ? ', an error' : ''}: ${answer.messages.join(' ')}`,
    );
  }

  const changed = withOneChange(readLines(file));
  if (changed.length === 0) return;
  const judged = claimsIn(scratchFile('changed.jsonl', changed));
  // Only a claim that quotes the changed amount counts.
  const cases = changed.map(({ id, at }) => ({
    claims:
      judged
        .get(id)
        ?.at(-1)
        ?.claims.filter(({ kind, start, end }) => kind === 'number' && start <= at && at < end) ?? [],
  }));
  row(
    '  with one copied amount changed',
    `fail ${share(cases, fails)}, fail or warn ${share(cases, failsOrWarns)}`,
  );
  for (const { claims } of cases) countFirings('changed', claims, true);
}

function inspector(traces: string): void {
  const scenarios = Object.entries(INSPECTOR).map(([id, { turns }]) => ({
    id,
    steps: turns.map((tools) => ({ user: id, expect: { calls: tools.map((tool) => ({ tool })) } })),
  }));
  const suite = scratchFile('suite.json', [{ tools: { search_events: { readOnly: true } }, scenarios }]);
  const verdicts = Object.entries(INSPECTOR).map(([id, { verdict: expected }]) => {
    const [record] = check(path.join(traces, `${id}.json`), '--suite', suite, '--scenario', id).records;
    return { id, expected, seen: `${record?.verdict} ${record?.failureClass ?? ''}`.trim() };
  });
  const agreed = verdicts.filter(({ expected, seen }) => expected === seen);
  row("Inspector traces with the author's verdict", `${agreed.length} of ${verdicts.length}`);
  for (const { id, expected, seen } of verdicts)
    row(`  ${id}`, seen === expected ? seen : `${seen}; expected ${expected}`);
}

function speed(file: string): void {
  const median = (trace: string): string => {
    const times = [0, 1, 2].map(() => check(trace).seconds).sort((a, b) => a - b);
    return `${times[1]?.toFixed(2)} s`;
  };
  const transcripts = readLines(file);
  row(`Time for ${transcripts.length} airline transcripts`, median(file));
  for (const count of [1, 25, 50, 100]) {
    const one = joined(transcripts.slice(0, count));
    const trace = scratchFile('joined.jsonl', [one]);
    row(
      `  one trace of ${one.messages.length} messages, ${Math.round(statSync(trace).size / 1000)} kB`,
      median(trace),
    );
  }
}

const filesIn = (dir: string): string[] =>
  readdirSync(dir)
    .filter((name) => name.endsWith('.jsonl') && !name.endsWith('labels.jsonl'))
    .sort()
    .map((name) => path.join(dir, name));
const isLabelledByPeople = (file: string): boolean => path.basename(file).startsWith('d2t-');

const airline = path.join(folder, 'airline-transcripts.jsonl');
const sources = filesIn(path.join(folder, 'real'));
const errors = new Set(
  [path.join(folder, 'real', 'labels.jsonl'), path.join(OWN, OWN_LABELS)]
    .flatMap((file) => readLines<{ id: string; turn: number; label: string }>(file))
    .flatMap(({ id, turn, label }) => (label === 'ungrounded' ? `${id} ${turn}` : [])),
);
for (const file of [...sources.filter((each) => !isLabelledByPeople(each)), airline]) real(file, errors);
for (const file of sources.filter(isLabelledByPeople)) labelled(file, 'people');
for (const file of [
  path.join(folder, 'grounding.jsonl'),
  path.join(folder, 'event-answers.jsonl'),
  ...filesIn(OWN),
])
  labelled(file, 'written');
inspector(path.join(folder, 'inspector'));
speed(airline);
printFirings();
