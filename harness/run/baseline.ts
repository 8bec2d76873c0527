import { UserError } from '../base/errors.js';
import { distinct } from '../base/group.js';
import type { AttemptRecord, Planned } from '../checks/record.js';
import { readRuns } from '../store/find-runs.js';
import { attemptsIn } from '../store/ledger.js';
import { settingsOf } from '../suite/detector-settings.js';
import type { Rules } from '../suite/schema.js';

/** The answers of earlier releases, which `detector.embedding_drift` measures against. Each release is read once. */
export class Baselines {
  readonly #releases = new Map<string, Map<string, AttemptRecord[]>>();

  constructor(readonly out: string) {}

  /** What the same scenario and agent answered in a turn, in the suite's baseline. It throws if there is no such release. */
  answersFor(rules: Rules, planned: Planned): (turn: number) => string[] {
    const { baseline, level } = settingsOf(rules.detectors, 'embedding_drift');
    const records =
      baseline === undefined || level === 'off' ? [] : (this.#read(baseline).get(keyOf(planned)) ?? []);
    return (turn) =>
      distinct(
        records.flatMap(
          ({ steps }) => steps.filter(({ user }) => user !== undefined)[turn - 1]?.answer || [],
        ),
      );
  }

  #read(release: string): Map<string, AttemptRecord[]> {
    const known = this.#releases.get(release);
    if (known) return known;
    const cells = new Map<string, AttemptRecord[]>();
    try {
      for (const record of attemptsIn(readRuns(this.out, [release])))
        if (record.verdict !== 'not_run')
          cells.set(keyOf(record), [...(cells.get(keyOf(record)) ?? []), record]);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError('usage', `The baseline of \`embedding_drift\` can't be read. ${error.message}`);
    }
    this.#releases.set(release, cells);
    return cells;
  }
}

function keyOf({ suite, scenario, agent, prompt }: Planned): string {
  return JSON.stringify([suite, scenario, agent, prompt]);
}
