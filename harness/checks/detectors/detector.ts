import type { DetectorSettings } from '../../suite/detector-settings.js';
import type { DetectorName } from '../../suite/schema/detector.js';
import type { DraftFinding, FindingLog } from '../notes.js';
import type { CallView, Timeline } from '../timeline.js';

export type Alarm = Pick<DraftFinding, 'step' | 'message' | 'evidence' | 'nextFix'>;

/** Looks for one pattern in the agent's calls. */
export type Detector<Name extends DetectorName> = (
  calls: CallView[],
  settings: DetectorSettings<Name>,
  timeline: Timeline,
) => Alarm[];

export function raise(
  name: DetectorName,
  level: 'off' | 'warn' | 'fail',
  alarm: Alarm,
  notes: FindingLog,
): void {
  const remark: DraftFinding = {
    ...alarm,
    check: `detector.${name}`,
    layer: name === 'embedding_drift' ? 'grounding' : 'selection',
  };
  if (level === 'fail') notes.fail(remark);
  if (level === 'warn') notes.warn(remark);
}

/** The calls that the agent itself made. */
export function agentCalls({ calls }: Timeline): CallView[] {
  return calls.filter(({ step }) => step.start.actor === 'agent' && step.start.phase === 'scenario');
}
