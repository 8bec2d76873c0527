import { hash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { UserError } from '../../../base/errors.js';
import { getOrAdd } from '../../../base/group.js';
import { clip } from '../../../base/text.js';
import type { AttemptRecord } from '../../../record/record.js';
import type { Manifest } from '../../../store/layout.js';
import { manifestFinder } from '../../../store/run-set.js';
import { NO_RULES } from '../../../suite/empty.js';
import { slotsOf } from '../../../suite/expected-calls.js';
import { classify } from '../../../suite/patterns/write-rules.js';
import { withKind } from '../../../suite/schema/step.js';
import type { Rules } from '../../../suite/schema/suite.js';
import { eventsOf, type Trace } from '../../../trace/events.js';
import { parseTrace, serializeTrace } from '../../../trace/format.js';
import { worstFirst } from '../../grid.js';
import { rerunCommand, storeOf } from '../../rerun.js';
import type { ReportData } from '../format.js';
import { linkTo } from '../links.js';
import { BLOCK_SIZE, type Detail } from './page-data.js';

/** These limits keep the report small enough to mail. Failures and newer runs are embedded first. */
const MOST_TRACES = 1000;
const MOST_TRACE_BYTES = 32e6;
const MOST_SCREENSHOT_BYTES = 12e6;
/** How much of each prompt and answer can be searched. */
const LONGEST_SEARCHED = 4000;

type Evidence = Pick<Detail, 'trace' | 'screenshots' | 'writes'>;

/** The attempts' gzipped details and the screenshots, as Base64, by the id of the element that holds each. */
export function packedDetails(data: ReportData): Map<string, string> {
  const { records, linksFrom } = data;
  const packed = new Map<string, string>();
  const manifestOf = manifestFinder(data.runs);
  const evidence = gatherEvidence(records, manifestOf, packed);
  const out = storeOf(data);
  const commandOf = (record: AttemptRecord): string => {
    const request = manifestOf(record)?.request;
    return rerunCommand(record, { release: record.release, revision: request?.revision, out, request });
  };
  const expectedOf = expectedCallsFinder();
  for (let start = 0; start < records.length; start += BLOCK_SIZE) {
    const block = records.slice(start, start + BLOCK_SIZE).map((record): Detail => ({
      record: { ...record, tracePath: record.tracePath && linkTo(record.tracePath, linksFrom) },
      command: commandOf(record),
      expected: record.browser === 'only' ? [] : expectedOf(record, manifestOf(record)),
      ...evidence.get(record),
    }));
    packed.set(`details-${start / BLOCK_SIZE}`, pack(block));
  }
  return packed.set('said', pack(records.map(saidIn)));
}

function pack(value: unknown): string {
  return gzipSync(JSON.stringify(value), { level: 3 }).toString('base64');
}

/** An attempt's prompts and answers, and the tools that it called. */
function saidIn({ steps, tools }: AttemptRecord): string {
  const texts = steps
    .flatMap((step) => [...(step.replies ?? []), step])
    .flatMap(({ user = '', answer = '' }) => [user, answer]);
  return [...texts.map((text) => clip(text, LONGEST_SEARCHED)), ...tools.called].join('\n');
}

function expectedCallsFinder(): (record: AttemptRecord, manifest?: Manifest) => Detail['expected'] {
  const known = new Map<Manifest | undefined, Map<string, Detail['expected']>>();
  const index = (manifest: Manifest | undefined): Map<string, Detail['expected']> =>
    new Map(
      (manifest?.suites ?? []).flatMap(({ name, scenarios }) =>
        scenarios.map(({ id, steps }) => {
          const turns = steps.map(withKind).filter((step) => step.kind === 'user');
          const calls = turns.map(({ expect }) =>
            expect?.calls ? slotsOf(expect.calls).map(({ call }) => call) : null,
          );
          return [JSON.stringify([name, id]), calls] as const;
        }),
      ),
    );
  return ({ suite, scenario, source, judgedAs }, manifest) =>
    getOrAdd(known, manifest, () => index(manifest)).get(
      JSON.stringify([suite, source ? judgedAs : scenario]),
    ) ?? [];
}

function gatherEvidence(
  records: AttemptRecord[],
  manifestOf: (record: AttemptRecord) => Manifest | undefined,
  packed: Map<string, string>,
): Map<AttemptRecord, Evidence> {
  const bytesLeft = { traces: MOST_TRACE_BYTES, screenshots: MOST_SCREENSHOT_BYTES };
  const reserve = (file: string, from: keyof typeof bytesLeft): boolean => {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > bytesLeft[from]) return false;
    bytesLeft[from] -= stats.size;
    return true;
  };
  const embed = (file: string): string => {
    const image = readFileSync(file);
    const id = `screenshot-${hash('sha256', image).slice(0, 16)}`;
    if (packed.has(id)) bytesLeft.screenshots += image.length;
    else packed.set(id, image.toString('base64'));
    return id;
  };
  const evidence = new Map<AttemptRecord, Evidence>();
  for (const record of worstFirst(records.toReversed())) {
    const { tracePath } = record;
    if (evidence.size === MOST_TRACES) break;
    const trace = tracePath !== null && reserve(tracePath, 'traces') && traceIn(tracePath);
    if (!trace) continue;
    const screenshots = eventsOf(trace.events, 'screenshot').flatMap(({ file }) => {
      const image = path.join(path.dirname(tracePath), path.basename(String(file)));
      return reserve(image, 'screenshots') ? [[file, embed(image)] as const] : [];
    });
    evidence.set(record, {
      trace: serializeTrace(trace),
      screenshots: Object.fromEntries(screenshots),
      writes: writesIn(
        trace,
        manifestOf(record)?.suites.find(({ name }) => name === record.suite),
      ),
    });
  }
  return evidence;
}

/** Undefined for a damaged trace. The report already warns that its run's seal is broken. */
function traceIn(file: string): Trace | undefined {
  try {
    return parseTrace(file);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function writesIn({ events }: Trace, rules: Rules = NO_RULES): Detail['writes'] {
  return Object.fromEntries(
    eventsOf(events, 'request').flatMap((event) => {
      const found = classify(event, rules);
      return found.is === 'write' ? [[event.id, found.final]] : [];
    }),
  );
}
