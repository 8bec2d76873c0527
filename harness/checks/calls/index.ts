import type { Check } from '../finding.js';
import { checkArguments } from './arguments.js';
import { checkExecution } from './execution.js';
import { checkSelection } from './selection.js';
import { readTurnCalls } from './turn-calls.js';

/** Selection, arguments and execution, for every step in which tools can be called. */
export const checkCalls: Check = (timeline, notes) => {
  for (const turn of readTurnCalls(timeline)) {
    const strays = checkSelection(turn, notes);
    checkExecution(turn, new Set([...strays, ...checkArguments(turn, notes)]), notes);
  }
};
