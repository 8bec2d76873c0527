import { UserError } from '../base/errors.js';
import { distinct, getOrAdd } from '../base/group.js';
import type { AttemptRecord, PlannedAttempt } from '../record/record.js';
import { hasRelease, readRuns } from '../store/find-runs.js';
import { attemptsIn } from '../store/run-set.js';
import { settingsOf } from '../suite/detector-settings.js';
import type { Rules } from '../suite/schema/suite.js';

/** The answers of earlier releases, which `detector.embedding_drift` measures against. Each release is read once. */
export class Baselines {
  readonly #releases = new Map<string, Map<string, AttemptRecord[]>>();

  constructor(readonly out: string) {}

  /** What the same scenario and agent answered in a turn, in the suite's baseline. It throws if there is no such release. */
  answersFor(rules: Rules, planned: PlannedAttempt): (turn: number) => string[] {
    const { baseline, level } = settingsOf(rules.detectors, 'embedding_drift');
    // The run that records the baseline has nothing to be compared with.
    const isUnused =
      baseline === undefined || level === 'off' || (baseline === planned.release && !this.#existed(baseline));
    const answers = isUnused ? undefined : getOrAdd(this.#releases, baseline, () => this.#read(baseline));
    const matching = answers?.get(keyOf(planned)) ?? [];
    // A scenario may have moved to another file.
    const ofSuite = matching.filter(({ suite }) => suite === planned.suite);
    const records =
      ofSuite.length > 0 || distinct(matching.map(({ suite }) => suite)).length > 1 ? ofSuite : matching;
    return (turn) =>
      distinct(
        records.flatMap(
          ({ steps }) => steps.filter(({ user }) => user !== undefined)[turn - 1]?.answer || [],
        ),
      );
  }

  /** Whether the release was stored before this run. It is first asked before this run has a folder. */
  #existed(release: string): boolean {
    if (!this.#releases.has(release) && !hasRelease(this.out, release))
      this.#releases.set(release, new Map());
    return (this.#releases.get(release)?.size ?? 1) > 0;
  }

  #read(release: string): Map<string, AttemptRecord[]> {
    const byKey = new Map<string, AttemptRecord[]>();
    try {
      for (const record of attemptsIn(readRuns(this.out, [release])))
        if (record.verdict !== 'not_run') getOrAdd(byKey, keyOf(record), () => []).push(record);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError('usage', `The baseline of \`embedding_drift\` can't be read. ${error.message}`);
    }

    return byKey;
  }
}

function keyOf({ scenario, agent, prompt }: PlannedAttempt): string {
  return JSON.stringify([scenario, agent, prompt]);
}
