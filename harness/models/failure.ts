import { isList, leaves, parseJson, valueAt } from '../base/json.js';
import { clip, collapseSpaces, escapeRegExp } from '../base/text.js';
import { asSecret } from './endpoint.js';
import type { ProviderError } from './model.js';
import type { Endpoint } from './providers.js';
import type { RequestFailure } from './transport.js';

interface Diagnosis {
  message: string;
  next: string;
  /** `temporary`: a retry may work. `request`: only this request is bad. `permanent`: every request will fail. */
  kind: 'temporary' | 'request' | 'permanent';
  subject?: ProviderError['subject'];
  status: number | undefined;
  /** How long the provider asks us to wait before a retry. */
  retryAfterMs: number | undefined;
}

const BAD_KEY = /API_KEY_INVALID|API key (?:not valid|expired)|invalid_api_key|authentication_error/i;
const NO_MODEL = /model_not_found|(?:invalid|unknown) model|not a valid model/i;
/** Gemini's rate limit has the same message as OpenAI's spent quota, so this matches codes as well as text. */
const SPENT_QUOTA =
  /insufficient_quota|billing_(?:hard_limit|not_active|error)|credit balance is too low|credits are depleted|spend(?:ing)?[ _](?:cap|limit)|API usage limits|"quotaId":\s*"[^"]*PerDay|limit: 0\b/i;
const NO_TOOLS =
  /does not support tools|support tool use|tool calling.{0,5} is not supported|enable-auto-tool-choice/i;
const RESPONSES_ONLY =
  /only supported in v1\/responses|not supported in the v1\/chat\/completions|use \/?v1\/responses/i;

export function diagnose(failure: RequestFailure, name: string, endpoint: Endpoint): Diagnosis {
  const { status, body } = failure;
  const { host } = new URL(endpoint.baseUrl);
  const reason = clip(withoutKey(reasonIn(body), endpoint), 600) || 'no reason given';
  const message =
    status === undefined
      ? `${name} could not be reached at ${host}: ${reason}`
      : `${name} answered ${status}: ${reason}`;
  return { message, status, retryAfterMs: retryAfterOf(failure), ...classify(failure, endpoint) };
}

function classify(
  { status, body }: RequestFailure,
  { keyVariable, modelId, baseUrl }: Endpoint,
): Pick<Diagnosis, 'kind' | 'next' | 'subject'> {
  const permanent = (next: string, subject: Diagnosis['subject']) =>
    ({ kind: 'permanent', next, subject }) as const;
  const temporary = (next: string) => ({ kind: 'temporary', next }) as const;
  if (status === undefined)
    return temporary(`Check that a server is running at ${baseUrl}, and can be reached.`);
  if (status === 402 || SPENT_QUOTA.test(body))
    return permanent(
      'The quota is spent. Add credit or wait for it to be renewed, or use another model.',
      'key',
    );
  if (status === 401 || status === 403 || BAD_KEY.test(body))
    return permanent(`Set ${keyVariable} to a valid key that may use \`${modelId}\`.`, 'key');
  if (RESPONSES_ONLY.test(body))
    return permanent(`It needs the Responses API: write \`openai:responses:${modelId}\`.`, 'model');
  if (NO_TOOLS.test(body))
    return { kind: 'request', next: 'Use a model that can call tools.', subject: 'tools' };
  if (status === 404 || NO_MODEL.test(body))
    return permanent(`Check the name \`${modelId}\`, and that ${baseUrl} serves that model.`, 'model');
  if (status === 429) return temporary('Lower `--workers`, or raise the rate limit with the provider.');
  if (status >= 500 || status === 408)
    return temporary("Run again later, or see the provider's status or log.");
  if (status >= 300 && status < 400)
    return permanent(`Give the address that ${baseUrl} redirects to.`, 'model');
  if (status < 300) return { kind: 'request', next: `Check that ${baseUrl} speaks this provider's API.` };
  return { kind: 'request', next: "Check the model's settings, and that it accepts the tools' schemas." };
}

function reasonIn(body: string): string {
  const json = parseJson(body);
  const error = isList(json) ? json[0] : json;
  const message = ['error.message', 'error', 'message', 'detail']
    .map((path) => valueAt(error, path))
    .find((value) => typeof value === 'string');
  return collapseSpaces(message ?? body);
}

/** Providers echo a key whole, escaped, or with only its middle starred out. */
function withoutKey(text: string, endpoint: Endpoint): string {
  const key = asSecret(endpoint.key);
  if (key === undefined) return text;
  const inJson = JSON.stringify(key).slice(1, -1);
  const spellings = [key, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(key)];
  const anySpelling = spellings.map(escapeRegExp).join('|');
  // A short placeholder key such as `x` must not be redacted inside other words.
  const whole = new RegExp(key.length < 6 ? `(?<!\\w)(?:${anySpelling})(?!\\w)` : anySpelling, 'g');
  return text.replace(whole, '[redacted]').replace(/[\w-]{1,40}\*{3,}[\w-]*/g, '[redacted]');
}

function retryAfterOf({ headers, body }: RequestFailure): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const [, retryInfo] = leaves(parseJson(body)).find(([key]) => key === 'retryDelay') ?? [];
  const wait = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    /^\d+(?:\.\d+)?$/.test(after) ? Number(after) * 1000 : Number.NaN,
    /[a-z]/i.test(after) ? Math.max(0, Date.parse(after) - Date.now()) : Number.NaN,
    typeof retryInfo === 'string' ? Number.parseFloat(retryInfo) * 1000 : Number.NaN,
  ].find((each) => each >= 0);
  return wait === undefined ? undefined : Math.ceil(wait);
}
