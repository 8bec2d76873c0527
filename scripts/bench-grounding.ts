// Measures the grounding check through `stopline check`, on a folder of corpora and on the labelled files in
// benchmarks/grounding. With --findings it also prints each mistake and each flagged airline answer.
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { joined, withOneChange } from './bench-grounding-changes.js';
import { answersOf, check, groundingOf, readTranscripts, scratchFile } from './bench-grounding-cli.js';

const OWN = path.join(import.meta.dirname, '..', '..', 'benchmarks', 'grounding');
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
if (folder === undefined || !existsSync(path.join(folder, 'grounding.jsonl'))) {
  console.error('Usage: npm run bench:grounding -- CORPUS_FOLDER [--findings]');
  console.error('The folder holds grounding.jsonl, airline-transcripts.jsonl and inspector/.');
  process.exit(2);
}

const row = (name: string, figure: string): void => console.log(`${name.padEnd(44)}${figure}`);
const detail = (text: string): void => {
  if (isVerbose) console.log(`    ${text}`);
};
const share = (part: number, whole: number): string =>
  `${((100 * part) / (whole || 1)).toFixed(1)}% (${part} of ${whole})`;

function labelled(file: string): void {
  const records = new Map(check(file).records.map((record) => [record.scenario, record]));
  const cases = readTranscripts(file).map(({ id, label }) => ({
    id,
    isWrong: label === 'unfaithful',
    finding: groundingOf(records.get(id))[0],
  }));
  const flagged = cases.filter(({ finding }) => finding);
  const caught = flagged.filter(({ isWrong }) => isWrong).length;
  const wrong = cases.filter(({ isWrong }) => isWrong).length;
  row(path.basename(file), `precision ${share(caught, flagged.length)}, recall ${share(caught, wrong)}`);
  for (const { id, isWrong, finding } of cases) {
    if (isWrong === !finding) detail(`${id}: ${finding?.message ?? 'missed'}`);
  }
}

function airline(file: string): void {
  const transcripts = readTranscripts(file);
  const { records } = check(file);
  const flagged = records.flatMap((record) => [...new Set(groundingOf(record).map(({ turn }) => turn))]);
  row('Airline answers flagged, as written', share(flagged.length, transcripts.flatMap(answersOf).length));
  for (const record of records) {
    for (const { turn, message } of groundingOf(record))
      detail(`${record.scenario}, turn ${turn}: ${message}`);
  }

  const changed = withOneChange(transcripts);
  const judged = new Map(
    check(scratchFile('changed.jsonl', changed)).records.map((record) => [record.scenario, record]),
  );
  // Only a finding that quotes the changed value counts.
  const missed = changed.filter(
    ({ id, turn, value }) =>
      !groundingOf(judged.get(id)).some(
        (finding) => finding.turn === turn && finding.message.split(' (at ')[0]?.includes(value),
      ),
  );
  row('Caught with one copied value changed', share(changed.length - missed.length, changed.length));
  for (const kind of ['price', 'flight number']) {
    const count = (cases: typeof changed): number => cases.filter((each) => each.kind === kind).length;
    row(`  a ${kind}`, share(count(changed) - count(missed), count(changed)));
  }
  for (const { id, value } of missed) detail(`${id}: missed ${value}`);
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
  const transcripts = readTranscripts(file);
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

labelled(path.join(folder, 'grounding.jsonl'));
for (const name of existsSync(OWN) ? readdirSync(OWN).sort() : []) {
  if (name.endsWith('.jsonl')) labelled(path.join(OWN, name));
}
airline(path.join(folder, 'airline-transcripts.jsonl'));
inspector(path.join(folder, 'inspector'));
speed(path.join(folder, 'airline-transcripts.jsonl'));
