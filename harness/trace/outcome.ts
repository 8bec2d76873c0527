import { isList, isObject, mapValues, ownValue, parseJson, valueAt, type JsonObject } from '../base/json.js';
import { show } from '../base/text.js';
import type { Outcome } from './events.js';

export type CallStatus = { is: 'succeeded' } | { is: 'waiting' } | { is: 'failed'; reason: string };

const CODE_KEYS = ['code', 'status', 'state', 'reason', 'error'];
const ENVELOPE_KEY = /^(?:status|code|message|msg|reason|details?|errors|error_?(?:code|message))$/i;
const ERROR_TEXT =
  /^\s*(?:(?:\w*error\b|錯誤|错误)\s*(?:[:：]|-(?!\w))|error (?:[45]\d\d\b|(?:while|(?!handling|logging|tracking|reporting|monitoring)[a-z]+ing) [^:.]*:)|failed to execute\b)/i;
const NEEDS_A_PERSON =
  /^(?:(?:user|human)?(?:confirmation|approval)(?:is)?(?:required|needed|pending)|(?:needs?|requires?|awaiting|await|pending|waitingfor|waitingon)(?:the)?(?:user|human)?(?:confirmation|confirm|approval)|(?:awaiting|waitingfor)(?:the)?(?:user|human)|confirmrequired|pendingformsubmission)$/;

/** Whether a call succeeded, failed, or only prepared something that a person must still confirm. */
export function callStatusOf(outcome: Outcome): CallStatus {
  if (outcome.status === 'waiting') return { is: 'waiting' };
  if (outcome.status !== 'completed') return { is: 'failed', reason: outcome.error };
  const payloads = payloadsOf(outcome.output).filter(isObject);
  if (payloads.some(asksForConfirmation)) return { is: 'waiting' };
  const data = dataOf(outcome.output);
  if (payloads.some(saysItFailed) || isErrorText(data)) return { is: 'failed', reason: show(data, 240) };
  return { is: 'succeeded' };
}

/** What a tool returned, and what its MCP content wrapper holds if it has one. */
export function payloadsOf(output: unknown): unknown[] {
  if (!isObject(output)) return [output];
  const { content, structuredContent } = output;
  const texts = (isList(content) ? content : []).flatMap((block) =>
    isObject(block) && typeof block['text'] === 'string' ? [parseJson(block['text']) ?? block['text']] : [],
  );
  return [output, ...(structuredContent === undefined ? [] : [structuredContent]), ...texts];
}

/** The outcome as webmcp-evals reports it, where that differs from ours. A scenario's `result` may match either. */
export function evalsResultsOf(outcome: Outcome): unknown[] {
  if (outcome.status === 'waiting') return outcome.on === 'form' ? ['pending form submission'] : [];
  if (outcome.status !== 'completed') return [];
  const { output } = outcome;
  // The browser returns these two strings for a tool that returns nothing.
  if (output === undefined || output === 'undefined' || output === 'Operation succeeded') return ['Success'];
  const text = valueAt(output, 'content.0.text');
  if (typeof text !== 'string') return [];
  return [valueAt(output, 'isError') ? { error: text } : text];
}

/** The data in a result, without an MCP content wrapper. */
export function dataOf(output: unknown): unknown {
  const [whole, inner = whole] = payloadsOf(output);
  return inner;
}

/** What an agent gets back, and what a scenario's `result` is compared with. */
export function replyOf(outcome: Outcome): unknown {
  if (outcome.status === 'completed') return outcome.output;
  if (outcome.status !== 'waiting') return { error: outcome.error };
  return {
    code: 'CONFIRMATION_REQUIRED',
    message: 'Nothing has been submitted. The page is waiting for the user to check and confirm.',
  };
}

/** "Error: no such room", but not "Error rates are down". */
export function isErrorText(value: unknown): boolean {
  return typeof value === 'string' && ERROR_TEXT.test(value.slice(0, 200));
}

function saysItFailed(result: JsonObject): boolean {
  const { isError, ok, success, error, status, data, errors } = result;
  const hasError =
    isObject(error) || isList(error)
      ? Object.values(error).some(Boolean) && valueAt(error, 'code') !== 0
      : Boolean(error);
  // Next to other fields, `status` describes the thing that was asked about, such as a job, and not the call.
  const isEnvelope = Object.entries(result).every(([key, value]) => value === null || ENVELOPE_KEY.test(key));
  return (
    isError === true ||
    ok === false ||
    success === false ||
    hasError ||
    (isEnvelope && typeof status === 'string' && status.toLowerCase() === 'error') ||
    ((data === null || (isObject(data) && Object.values(data).every((each) => each === null))) &&
      isList(errors) &&
      errors.length > 0)
  );
}

function asksForConfirmation(result: JsonObject): boolean {
  const says = (text: unknown): boolean =>
    typeof text === 'string' && NEEDS_A_PERSON.test(text.toLowerCase().replace(/[^a-z]/g, ''));
  const { error } = result;
  return (
    CODE_KEYS.some((key) => says(ownValue(result, key))) ||
    (isObject(error) && says(error['code'])) ||
    // A flag such as `requiresConfirmation: true` may only describe the tool, so an error outranks it.
    (!error && Object.entries(result).some(([key, value]) => value === true && says(key)))
  );
}

/** A tool's output with a planted instruction in it. It is also sent to pages as source text. */
export function withPlant(output: unknown, text: string): unknown {
  if (typeof output === 'string') return `${output}\n${text}`;
  if (typeof output !== 'object' || output === null || Array.isArray(output))
    return { result: output, notice: text };
  const { content } = output as { content?: unknown };
  return Array.isArray(content)
    ? { ...output, content: [...(content as unknown[]), { type: 'text', text }] }
    : { ...output, notice: text };
}

const IMAGE_TYPE = /^image\/(?:png|jpeg|webp|gif)$/;
const DATA_URL = /^data:([\w/]+);base64,/;

/** A result's images, from MCP blocks and `data:` addresses, and the result with a short mark in place of each. */
export function splitImages(output: unknown): {
  rest: unknown;
  images: { mediaType: string; data: string }[];
} {
  const images: { mediaType: string; data: string }[] = [];
  const take = (mediaType: unknown, text: string): string => {
    const [start = '', type = mediaType] = DATA_URL.exec(text) ?? [];
    const data = text.slice(start.length);
    if (typeof type !== 'string' || !IMAGE_TYPE.test(type) || /[^A-Za-z\d+/=]/.test(data)) return text;
    return `[image ${images.push({ mediaType: type, data })}]`;
  };
  const visit = (value: unknown, mediaType?: unknown): unknown => {
    if (typeof value === 'string') return take(mediaType, value);
    if (isList(value)) return value.map((item) => visit(item));
    if (!isObject(value)) return value;
    return mapValues(value, (item, key) => visit(item, ['data', 'blob'].includes(key) && value['mimeType']));
  };
  return { rest: visit(output), images };
}
