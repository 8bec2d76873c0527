import { settingsOf, type DetectorSettings } from '../../suite/detector-settings.js';
import type { DetectorName } from '../../suite/schema/detector.js';
import type { DraftFinding, FindingLog } from '../findings.js';
import type { CallView, Timeline } from '../timeline.js';

export type Detection = Pick<DraftFinding, 'step' | 'message' | 'evidence' | 'nextFix'>;

/** Looks for one pattern in the agent's calls. */
export type Detector<Name extends DetectorName> = (
  calls: CallView[],
  settings: DetectorSettings<Name>,
  timeline: Timeline,
) => Detection[];

/** Logs a detection at the level that the suite sets for its detector. */
export function logDetection(
  name: DetectorName,
  detection: Detection,
  { rules }: Timeline,
  log: FindingLog,
): void {
  const { level } = settingsOf(rules.detectors, name);
  const layer = name === 'embedding_drift' ? 'grounding' : 'selection';
  if (level !== 'off') log[level]({ ...detection, check: `detector.${name}`, layer });
}

/** The calls that the agent itself made. */
export function agentCalls({ calls }: Timeline): CallView[] {
  return calls.filter(({ step }) => step.start.actor === 'agent' && step.start.phase === 'scenario');
}
