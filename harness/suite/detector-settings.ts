import type { DetectorLevel, DetectorName, Detectors } from './schema/detector.js';

const DEFAULTS = {
  retry_storm: { retries: 5 },
  tool_dominance: { calls: 3, ratio: 2 },
  loop: { times: 3 },
  goal_drift: {},
  embedding_drift: { baseline: undefined as string | undefined, distance: 0.3 },
};

export type DetectorSettings<Name extends DetectorName> = (typeof DEFAULTS)[Name] & {
  level: DetectorLevel;
};

export function settingsOf<Name extends DetectorName>(
  given: Detectors | undefined,
  name: Name,
): DetectorSettings<Name> {
  return { level: 'warn', ...DEFAULTS[name], ...given?.[name] };
}
