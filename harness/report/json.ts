import { FORMAT_VERSION } from '../store/layout.js';
import type { Format } from './format.js';
import { summarize } from './summary.js';
import { suspectsIn } from './suspects.js';

export const json: Format = ({ runDir, records, problems }) =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, runDir, ...summarize(records), suspects: suspectsIn(records), problems, records }, undefined, 2)}\n`;
