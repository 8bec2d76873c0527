import { distinct } from '../../base/group.js';
import { canonical } from '../../base/json.js';
import { count, quoteAll } from '../../base/text.js';
import type { Detector } from './detector.js';

/** A retry is the same call, with the same input, made again after it failed. */
export const retryStorm: Detector<'retry_storm'> = (calls, settings) => {
  const failing = new Set<string>();
  const retries = calls.filter(({ event, status }) => {
    const key = canonical([event.tool, event.input]);
    const isRetry = failing.delete(key);
    if (status?.is === 'failed') failing.add(key);
    return isRetry;
  });
  const decisive = retries[settings.retries - 1];
  if (!decisive) return [];
  const recovered = retries.filter(({ status }) => status && status.is !== 'failed').length;
  const tools = quoteAll(distinct(retries.map(({ event }) => event.tool)));
  const message = `The agent made ${count(retries.length, 'retry', 'retries')} of ${tools}, and ${recovered} recovered.`;
  const nextFix = `Find why ${tools} fails, and say in its error whether another try can help.`;
  return [{ step: decisive.step, message, evidence: retries.map(({ event }) => event), nextFix }];
};
