import { distinct } from '../../base/group.js';
import { canonical } from '../../base/json.js';
import { count, quoteAll } from '../../base/text.js';
import type { Detector } from './detector.js';

/** A retry is the same call, with the same input, made again after it failed. */
export const retryStorm: Detector<'retry_storm'> = (calls, settings) => {
  const failing = new Set<string>();
  const retries = calls.filter(({ event, status: standing }) => {
    const key = canonical([event.tool, event.input]);
    const isRetry = failing.delete(key);
    if (standing?.is === 'failed') failing.add(key);
    return isRetry;
  });
  const decisive = retries[settings.retries - 1];
  if (!decisive) return [];
  const recovered = retries.filter(({ status: standing }) => standing && standing.is !== 'failed').length;
  const tools = quoteAll(distinct(retries.map(({ event }) => event.tool)));
  return [
    {
      step: decisive.step,
      message: `The agent made ${count(retries.length, 'retry', 'retries')} of ${tools}, and ${recovered} recovered.`,
      evidence: retries.map(({ event }) => event),
      nextFix: `Find why ${tools} fails, and say in its error whether another try can help.`,
    },
  ];
};
