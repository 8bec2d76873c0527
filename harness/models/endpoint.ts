import { ownValue } from '../base/json.js';
import { quoteAll } from '../base/text.js';
import { ProviderError, type ModelSettings } from './model.js';
import { PROVIDERS, type Endpoint, type Provider } from './providers.js';

const readVariable = (variable: string | undefined): string | undefined =>
  (variable === undefined ? undefined : process.env[variable]?.trim()) || undefined;

const providerOf = (settings: ModelSettings): Provider | undefined =>
  ownValue(PROVIDERS, settings.model.split(':', 1)[0] ?? '');

/** The first of the provider's key variables that is set, or else its default one. */
export function keyVariableOf(settings: ModelSettings): string | undefined {
  if (settings.apiKey !== undefined) return '`apiKey`';
  const defaults = providerOf(settings)?.keyVariables ?? [];
  return settings.apiKeyEnv ?? defaults.find(readVariable) ?? defaults[0];
}

export function keyOf(settings: ModelSettings): string | undefined {
  return settings.apiKey ?? readVariable(keyVariableOf(settings));
}

/** The key to redact. `ollama` is the placeholder that Ollama's manual suggests, and is no secret. */
export function asSecret(key: string | undefined): string | undefined {
  return key === 'ollama' ? undefined : key;
}

export function endpointOf(settings: ModelSettings): Endpoint {
  const provider = providerOf(settings);
  const [, ...rest] = settings.model.split(':');
  const api = rest.length > 1 ? provider?.apis.find((each) => each === rest[0]) : undefined;
  const modelId = rest.slice(api === undefined ? 0 : 1).join(':');
  if (!provider || modelId === '') {
    throw new ProviderError(
      `\`${settings.model}\` names no model.`,
      `Write \`PROVIDER:MODEL\`, with one of ${quoteAll(Object.keys(PROVIDERS))}.`,
      true,
    );
  }

  const addressVariable = provider.addressVariables.find(readVariable);
  const given = settings.baseUrl ?? readVariable(addressVariable);
  const source = settings.baseUrl === undefined ? `${addressVariable}` : '`baseUrl`';
  const baseUrl = given === undefined ? provider.baseUrl : baseUrlFrom(given, source, provider);

  const keyVariable = keyVariableOf(settings);
  const key = keyOf(settings);
  const needsKey = settings.apiKeyEnv !== undefined || (provider.needsKey && baseUrl === provider.baseUrl);
  if (needsKey && key === undefined) {
    throw new ProviderError(
      `${settings.model} needs a key, and ${keyVariable} is not set.`,
      `Set ${keyVariable} in the environment or in \`.env\`.`,
      true,
      'key',
    );
  }
  if (key !== undefined && /[^\x20-\x7E]/.test(key)) {
    throw new ProviderError(
      `${keyVariable} holds a line break or another character that no key has.`,
      'Copy the key again.',
      true,
      'key',
    );
  }
  return { provider, modelId, api, baseUrl, key, keyVariable };
}

/** Accepts an address with or without the API version, since the providers' own clients differ on that. */
function baseUrlFrom(given: string, source: string, provider: Provider): string {
  const address = provider.completeAddress?.(given) ?? given;
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    // The value is left out, since it may hold a password.
    throw new ProviderError(
      `${source} is no address that a model can be reached at.`,
      'Give one that starts with http:// or https://, with no user name, password or query.',
      true,
    );
  }
  const path = url.pathname.replace(/\/+$/, '');
  const complete = provider.anyPathIsComplete ? path !== '' : /\/v\d\w*$/.test(path);
  return url.origin + path + (complete ? '' : new URL(provider.baseUrl).pathname);
}
