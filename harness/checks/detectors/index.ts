import { settingsOf } from '../../suite/detector-settings.js';
import type { DetectorName } from '../../suite/schema/detector.js';
import type { Check } from '../findings.js';
import { agentCalls, logDetection, type Detector } from './detector.js';
import { loop } from './loop.js';
import { retryStorm } from './retry-storm.js';
import { toolDominance } from './tool-dominance.js';

/** The detectors that need no model. */
export const runDetectors: Check = (timeline, log) => {
  const calls = agentCalls(timeline);
  const run = <Name extends DetectorName>(name: Name, detect: Detector<Name>): void => {
    const settings = settingsOf(timeline.rules.detectors, name);
    if (settings.level === 'off') return;
    for (const detection of detect(calls, settings, timeline)) logDetection(name, detection, timeline, log);
  };
  run('retry_storm', retryStorm);
  run('loop', loop);
  run('tool_dominance', toolDominance);
};
