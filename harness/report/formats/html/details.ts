import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { UserError } from '../../../base/errors.js';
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

/** The report stays a file that can be mailed. Failures and newer runs get the room first. */
const MOST_TRACES = 1000;
const MOST_TRACE_BYTES = 32e6;
const MOST_SCREENSHOT_BYTES = 12e6;
const LONGEST_TEXT = 20_000;
const LONGEST_LIST = 500;

type Evidence = Pick<Detail, 'events' | 'screenshots'>;

/** Each attempt's details, packed, and the screenshots, as Base64 by the id of the element that will hold it. */
export function packedDetails(table: ReportData): Map<string, string> {
  const { records, linksFrom } = table;
  const packed = new Map<string, string>();
  const evidence = gatherEvidence(records, packed);
  const manifestOf = manifestFinder(table.runs);
  const expectedOf = expectations();
  for (let start = 0; start < records.length; start += BLOCK_SIZE) {
    const block = records.slice(start, start + BLOCK_SIZE).map((record): Detail => ({
      record: { ...record, tracePath: record.tracePath && linkTo(record.tracePath, linksFrom) },
      command: rerunCommand(record, manifestOf(record)?.request),
      expected: expectedOf(record, manifestOf(record)),
      ...evidence.get(record),
    }));
    packed.set(
      `details-${start / BLOCK_SIZE}`,
      gzipSync(JSON.stringify(block), { level: 3 }).toString('base64'),
    );
  }
  return packed;
}

function expectations(): (record: AttemptRecord, manifest: Manifest | undefined) => Detail['expected'] {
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
  return ({ suite, scenario, source, judgedAs }, manifest) => {
    if (!known.has(manifest)) known.set(manifest, index(manifest));
    return known.get(manifest)?.get(JSON.stringify([suite, source ? judgedAs : scenario])) ?? [];
  };
}

function gatherEvidence(records: AttemptRecord[], packed: Map<string, string>): Map<AttemptRecord, Evidence> {
  const room = { traces: MOST_TRACE_BYTES, screenshots: MOST_SCREENSHOT_BYTES };
  const take = (file: string, from: keyof typeof room): boolean => {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > room[from]) return false;
    room[from] -= stats.size;
    return true;
  };
  const embed = (file: string): string => {
    const image = readFileSync(file);
    const id = `screenshot-${createHash('sha256').update(image).digest('hex').slice(0, 16)}`;
    if (packed.has(id)) room.screenshots += image.length;
    else packed.set(id, image.toString('base64'));
    return id;
  };
  const evidence = new Map<AttemptRecord, Evidence>();
  for (const record of worstFirst(records.toReversed())) {
    const { tracePath } = record;
    if (evidence.size === MOST_TRACES) break;
    const events = tracePath !== null && take(tracePath, 'traces') && eventsIn(tracePath);
    if (!events) continue;
    const screenshots = eventsOf(events, 'screenshot').flatMap(({ file }) => {
      const image = path.join(path.dirname(tracePath), path.basename(String(file)));
      return take(image, 'screenshots') ? [[file, embed(image)] as const] : [];
    });
    evidence.set(record, { events, screenshots: Object.fromEntries(screenshots) });
  }
  return evidence;
}

/** A damaged trace has broken its run's seal, and the report says so there. */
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
