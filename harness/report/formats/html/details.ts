import { hash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { UserError } from '../../../base/errors.js';
import { getOrAdd } from '../../../base/group.js';
import { isList, isObject, mapValues } from '../../../base/json.js';
import { clip } from '../../../base/text.js';
import type { AttemptRecord } from '../../../record/record.js';
import type { Manifest } from '../../../store/layout.js';
import { manifestFinder } from '../../../store/run-set.js';
import { slotsOf } from '../../../suite/expected-calls.js';
import { withKind } from '../../../suite/schema/step.js';
import { eventsOf, type TraceEvent } from '../../../trace/events.js';
import { parseTrace } from '../../../trace/format.js';
import { worstFirst } from '../../grid.js';
import { rerunCommand } from '../../rerun.js';
import type { ReportData } from '../format.js';
import { linkTo } from '../links.js';
import { BLOCK_SIZE, type Detail } from './page-data.js';

/** These limits keep the report small enough to mail. Failures and newer runs are embedded first. */
const MOST_TRACES = 1000;
const MOST_TRACE_BYTES = 32e6;
const MOST_SCREENSHOT_BYTES = 12e6;
const LONGEST_TEXT = 20_000;
const LONGEST_LIST = 500;

type Evidence = Pick<Detail, 'events' | 'screenshots'>;

/** The attempts' gzipped details and the screenshots, as Base64, by the id of the element that holds each. */
export function packedDetails(data: ReportData): Map<string, string> {
  const { records, linksFrom } = data;
  const packed = new Map<string, string>();
  const evidence = gatherEvidence(records, packed);
  const manifestOf = manifestFinder(data.runs);
  const expectedOf = expectedCallsFinder();
  for (let start = 0; start < records.length; start += BLOCK_SIZE) {
    const block = records.slice(start, start + BLOCK_SIZE).map((record): Detail => ({
      record: { ...record, tracePath: record.tracePath && linkTo(record.tracePath, linksFrom) },
      command: rerunCommand(record, manifestOf(record)?.request),
      expected: record.browser === 'only' ? [] : expectedOf(record, manifestOf(record)),
      ...evidence.get(record),
    }));
    const zipped = gzipSync(JSON.stringify(block), { level: 3 });
    packed.set(`details-${start / BLOCK_SIZE}`, zipped.toString('base64'));
  }
  return packed;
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

function gatherEvidence(records: AttemptRecord[], packed: Map<string, string>): Map<AttemptRecord, Evidence> {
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
    const events = tracePath !== null && reserve(tracePath, 'traces') && eventsIn(tracePath);
    if (!events) continue;
    const screenshots = eventsOf(events, 'screenshot').flatMap(({ file }) => {
      const image = path.join(path.dirname(tracePath), path.basename(String(file)));
      return reserve(image, 'screenshots') ? [[file, embed(image)] as const] : [];
    });
    evidence.set(record, { events, screenshots: Object.fromEntries(screenshots) });
  }
  return evidence;
}

/** Undefined for a damaged trace. The report already warns that its run's seal is broken. */
function eventsIn(file: string): TraceEvent[] | undefined {
  try {
    return parseTrace(file).events.map((event) => shortened(event) as TraceEvent);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function shortened(value: unknown): unknown {
  if (typeof value === 'string') return clip(value, LONGEST_TEXT);
  if (isObject(value)) return mapValues(value, shortened);
  if (!isList(value)) return value;
  const rest = value.length - LONGEST_LIST;
  return [...value.slice(0, LONGEST_LIST).map(shortened), ...(rest > 0 ? [`…and ${rest} more`] : [])];
}
