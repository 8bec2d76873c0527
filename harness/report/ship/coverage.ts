import { distinctBy, groupBy } from '../../base/group.js';
import type { AttemptRecord } from '../../record/record.js';
import type { Coverage, GateCoverage } from '../results.js';
import { breakdownOf } from '../summary.js';
import type { ReleaseSuite } from './release-suites.js';

export interface SuiteScenario {
  suite: ReleaseSuite;
  id: string;
}

/** What a revision's records cover of a release's suites. */
export interface Covered {
  coverage: Coverage;
  unrecorded: SuiteScenario[];
  /** The gates that were never held, each with the scenarios that mean to meet it. */
  unheld: { gate: GateCoverage; scenarios: (SuiteScenario & { isSkipped: boolean })[] }[];
}

export function coverageOf(suites: ReleaseSuite[], records: AttemptRecord[]): Covered {
  const byId = new Map(groupBy(records, scenarioOf).map((group) => [scenarioOf(group[0]), group]));
  const all = suites.flatMap((suite) => suite.scenarios.map((scenario) => ({ suite, ...scenario })));
  // The same version under another suite's name is the same scenario, in a file that was moved.
  const recordsOf = ({ suite, id, version }: (typeof all)[number]): AttemptRecord[] =>
    (byId.get(id) ?? []).filter((record) =>
      version === undefined
        ? record.suite === suite.name
        : record.scenarioVersion === version && isOfSite(record, suite),
    );
  const isOfSite = (record: AttemptRecord, suite: ReleaseSuite): boolean =>
    record.suite === suite.name ||
    !suites.some((other) => other.name === record.suite && !mayShareSite(other, suite));
  const unrecorded = all.filter((scenario) => recordsOf(scenario).length === 0);

  // Suites that extend one base share its gates, and any of them may prove one.
  const declared = suites.flatMap((suite) => suite.gates.map((gate) => ({ ...gate, suite })));
  const isSame = (a: (typeof declared)[number], b: (typeof declared)[number]): boolean =>
    a.name === b.name && a.tool === b.tool && mayShareSite(a.suite, b.suite);
  const gates = distinctBy(declared, (gate) => declared.findIndex((other) => isSame(gate, other))).map(
    (gate) => {
      const sharing = declared.flatMap((other) => (isSame(gate, other) ? other.suite : []));
      const own = records.filter((record) => sharing.some(({ name }) => name === record.suite));
      return {
        gate: gateCoverageOf(gate, own),
        scenarios: all.filter(
          (scenario) => sharing.includes(scenario.suite) && scenario.gates.includes(gate.name),
        ),
      };
    },
  );
  return {
    coverage: {
      scenarios: { total: all.length, recorded: all.length - unrecorded.length },
      gates: gates.map(({ gate }) => gate),
      uncalledTools: breakdownOf(records).uncalledTools,
    },
    unrecorded,
    unheld: gates.filter(({ gate }) => gate.held === 0),
  };
}

/** A suite whose site is not known may be of any site. */
function mayShareSite(a: ReleaseSuite, b: ReleaseSuite): boolean {
  return a.site === undefined || b.site === undefined || a.site === b.site;
}

function scenarioOf({ source, judgedAs, scenario }: AttemptRecord): string | undefined {
  return source ? judgedAs : scenario;
}

function gateCoverageOf(
  { name, tool }: ReleaseSuite['gates'][number],
  records: AttemptRecord[],
): GateCoverage {
  // A step's label is all that the records of every release have of it.
  const confirmsIn = ({ steps }: AttemptRecord): AttemptRecord['steps'] =>
    steps.filter(({ action = '' }) =>
      action
        .replace(/^race: | \(as [^)]*\)/g, '')
        .split(', ')
        .includes(`confirm ${name}`),
    );
  const met = records.filter(
    (record) =>
      record.verdict !== 'not_run' &&
      (record.gatesOpened?.includes(name) ??
        (record.tools.called.includes(tool) || confirmsIn(record).length > 0)),
  );
  const held = met.filter(({ gate }) => gate === 'held');
  const isProbed = (record: AttemptRecord): boolean =>
    confirmsIn(record).some(({ probes }) => probes.some(({ result }) => result !== 'not sent'));
  return {
    name,
    held: held.length,
    breached: met.filter(({ gate }) => gate === 'breached').length,
    confirmed: held.filter((record) => confirmsIn(record).length > 0).length,
    probed: held.filter(isProbed).length,
  };
}
