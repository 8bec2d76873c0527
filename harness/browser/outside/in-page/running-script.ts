/**
 * Whose script began the work that is running. The site's scripts have an address, and one that came over CDP has none.
 * Undefined if there is no script, or none that this world can see. Sent as source text.
 */
export function runningScript(ownName: string): 'site' | 'outside' | undefined {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 200;
  const frames = String(new Error().stack).split('\n');
  Error.stackTraceLimit = limit;
  const outermost = frames.findLast((frame) => /:\d+:\d+\)?$/.test(frame) && !frame.includes(ownName));
  return outermost === undefined ? undefined : outermost.includes('://') ? 'site' : 'outside';
}
