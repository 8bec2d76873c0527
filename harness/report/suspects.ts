import { groupBy } from '../base/group.js';
import { SUSPECT_USER } from '../record/finding.js';
import { isScripted, type AttemptRecord } from '../record/record.js';
import type { Suspect } from './results.js';
import { scenarioKey } from './summary.js';

const BLIND_SPOTS: [check: RegExp, page: string][] = [
  [/^(?:grounding\.|gate\.handover|answer\.asks)/, 'docs/grounding.md#blind-spots'],
  [/^(?:answer\.|scenario\.suspect)/, 'docs/assertions.md#blind-spots'],
  [/^(?:gate|confirm|probe|writes)\./, 'docs/gates.md#what-the-watcher-cannot-see'],
];

/** Scenarios that every agent fails in the same way, or whose expectation every judge of a panel rejects. */
export function suspectsIn(records: AttemptRecord[]): Suspect[] {
  return groupBy(records, (record) => [record.release, record.revision, scenarioKey(record)]).flatMap(
    (attempts) => {
      const [{ suite, scenario }] = attempts;
      const suspect = (reason: string, check: string): Suspect[] => [
        { suite, scenario, reason, blindSpots: BLIND_SPOTS.find(([pattern]) => pattern.test(check))?.[1] },
      ];
      const warning = attempts
        .flatMap(({ warnings }) => warnings)
        .find(({ check }) => check === 'scenario.suspect' || check === SUSPECT_USER);
      if (warning) return suspect(warning.message, warning.check);
      // Scripted and replayed agents only follow the scenario, so they say nothing of whether it is fair.
      const judged = attempts.filter(({ verdict, agent }) => verdict !== 'not_run' && !isScripted(agent));
      const agents = new Set(judged.map(({ agent }) => agent)).size;
      const [first] = judged[0]?.findings ?? [];
      const alike = judged.every(
        ({ findings: [finding] }) => finding?.check === first?.check && finding?.turn === first?.turn,
      );
      if (!first || agents < 2 || !alike) return [];
      const orSite =
        first.layer === 'execution' || first.check === 'gate.breach'
          ? ' That points to the site, if the scenario is right.'
          : '';
      return suspect(
        `All ${agents} agents failed it in the same way (${first.check}). ${first.message}${orSite}`,
        first.check,
      );
    },
  );
}
