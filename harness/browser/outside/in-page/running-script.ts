/** The name that the relay gives an agent's scripts. */
export const AGENT_SCRIPT = 'stopline-agent-script';

/**
 * Whose script began the work that is running. Undefined if there is no script, or none that this world can see. Sent as
 * source text.
 */
export function runningScript(ownName: string, agentName: string): 'site' | 'outside' | undefined {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 200;
  const frames = String(new Error().stack).split('\n');
  Error.stackTraceLimit = limit;
  const outermost = frames.findLast((frame) => /:\d+:\d+\)?$/.test(frame) && !frame.includes(ownName));
  if (outermost === undefined) return undefined;
  // Puppeteer names its scripts, and Playwright evaluates them from one that has no name.
  const isFromClient = /\bpptr:|\b(?:Utility|Injected)Script\b|eval at [^(]*\(:\d/.test(outermost);
  return isFromClient || outermost.includes(agentName) ? 'outside' : 'site';
}
