import { ownValue, valueAt } from '../base/json.js';
import { clip } from '../base/text.js';
import type { Stop } from './model.js';
import type { SdkResult } from './sdk.js';

/** The reasons that the SDK's own classes don't tell apart, in lower case. */
const KINDS: Record<string, Stop['kind']> = {
  refusal: 'refused',
  malformed_function_call: 'malformed-call',
  unexpected_tool_call: 'unknown-tool',
  language: 'filtered',
  image_prohibited_content: 'filtered',
  image_recitation: 'filtered',
  model_length: 'cut-off',
  other: 'broken',
  finish_reason_unspecified: 'broken',
  malformed_response: 'broken',
  missing_thought_signature: 'broken',
  too_many_tool_calls: 'broken',
  pause_turn: 'broken',
  insufficient_system_resource: 'broken',
  abort: 'broken',
};

/** Why a reply ended. Compatible servers have many words for an ordinary end, so an unknown reason counts as one. */
export function stopOf({ finishReason: { raw, unified }, providerMetadata }: SdkResult): Stop {
  const detail = valueAt(providerMetadata, 'google.finishMessage');
  const message = typeof detail === 'string' ? detail : undefined;
  // OpenAI ends a refusal as it ends any reply, and puts the words in a field of their own.
  if (unified === 'content-filter' && (raw ?? 'stop') === 'stop')
    return { kind: 'refused', reason: 'refusal' };
  const usual = unified === 'length' ? 'cut-off' : unified === 'content-filter' ? 'filtered' : 'finished';
  return { kind: ownValue(KINDS, raw?.toLowerCase() ?? '') ?? usual, reason: raw, message };
}

const FLAGGED =
  /"flagged_input"|input was flagged|"code":\s*"(?:content_filter|content_policy_violation|invalid_prompt)"|content filtering policy|request blocked:/i;

/** Some providers answer with an error where it is the model, or a filter, that stopped the reply. */
export function stopInError(body: string, message: string): Stop | undefined {
  if (/error parsing tool call/i.test(body))
    return { kind: 'malformed-call', reason: 'error parsing tool call', message };
  if (!/"tool_use_failed"/.test(body))
    return FLAGGED.test(body) ? { kind: 'filtered', reason: 'flagged', message } : undefined;
  const isInvented = /not in request\.tools|tool choice is none/i.test(body);
  return { kind: isInvented ? 'unknown-tool' : 'malformed-call', reason: 'tool_use_failed', message };
}

const EXPLANATIONS: Record<Stop['kind'], [what: string, fix: string]> = {
  finished: ['The reply has no text', 'Use another model.'],
  'cut-off': ['The reply was cut off', 'Raise `maxOutputTokens`.'],
  refused: ['The model refused', 'Use another model.'],
  'malformed-call': ['The provider could not read the call that the model wrote', 'Use another model.'],
  'unknown-tool': ['The provider kept back a call of a tool that was not offered', 'Use another model.'],
  filtered: [
    "The provider's filter stopped the reply",
    "Find what set it off in the scenario or in the site's text, or use another provider.",
  ],
  'prompt-cut': [
    'The server read only part of the prompt, going by the tokens that it counted',
    "Raise Ollama's context: start it with `OLLAMA_CONTEXT_LENGTH=32768`, or set `num_ctx` in a Modelfile.",
  ],
  broken: ['The provider ended the reply early', "Run again later, or see the provider's status or log."],
};

/** A stop in words, for a reply that can't be used. */
export function explainStop({ kind, reason, message }: Stop): { message: string; fix: string } {
  const [what, fix] = EXPLANATIONS[kind];
  const cause = kind === 'prompt-cut' || reason === undefined ? '' : ` (${reason})`;
  return { message: `${what}${cause}.${message ? ` ${clip(message, 700)}` : ''}`, fix };
}
