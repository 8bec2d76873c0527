import path from 'node:path';
import * as z from 'zod';
import {
  isObject,
  mapStrings,
  mapValues,
  ownValue,
  propertyOf,
  valueAt,
  type JsonObject,
} from '../../../base/json.js';
import { modelOrSettings, type AgentSpec, type ModelSpec } from '../../schema/agent.js';
import { Place } from './place.js';
import { render } from './render.js';
import { rendering } from './vars.js';

export interface Provider {
  id: string;
  /** Its label, or else its id. */
  name: string;
  spec: AgentSpec;
  /** The only prompts that it gets. */
  prompts: Place;
}

interface Entry {
  id: string;
  place: Place;
  options: Place;
}

const MODEL =
  /^(?:openai:(?:(?:chat|responses|embeddings?):.+|ft:.+|(?!codex-(?:sdk|app)|agents$|codex$)[^:]+)|anthropic:(?:messages:.+|(?!claude-(?:agent-sdk|code)$)[^:]+)|google:(?:embeddings?:)?[^:]+|ollama:(?!completion:).+)$/;
/** Each of promptfoo's settings of a model, with ours. */
const SETTINGS: Record<string, keyof ModelSpec> = {
  temperature: 'temperature',
  max_tokens: 'maxOutputTokens',
  max_completion_tokens: 'maxOutputTokens',
  max_output_tokens: 'maxOutputTokens',
  maxOutputTokens: 'maxOutputTokens',
  num_predict: 'maxOutputTokens',
  top_p: 'topP',
  topP: 'topP',
  seed: 'seed',
  stop: 'stop',
  stop_sequences: 'stop',
  stopSequences: 'stop',
  apiBaseUrl: 'baseUrl',
  apiKey: 'apiKey',
  apiKeyEnvar: 'apiKeyEnv',
};
const HTTP_SETTINGS = [
  'url',
  'method',
  'headers',
  'body',
  'queryParams',
  'transformResponse',
  'responseParser',
];

/** `env` holds the config's own variables, which go before the process's. */
export function providersAt(list: Place, folder: string, env: Record<string, string>): Provider[] {
  const names = new Set<string>();
  return list
    .itemsWithFiles((text) => /^file:\/\/.*\.(?:ya?ml|json)$/i.test(text))
    .map((item) => {
      const entry = entryAt(item, env);
      // An address may hold a key, so only its host is shown.
      const shown = /^https?:\/\//.test(entry.id) ? (URL.parse(entry.id)?.origin ?? 'http') : entry.id;
      const label = entry.options.at('label').parse(z.string().optional()) ?? shown;
      let name = label;
      for (let number = 2; names.has(name); number++) name = `${label} (${number})`;
      names.add(name);
      return { id: entry.id, name, spec: specOf(entry, folder, env), prompts: entry.options.at('prompts') };
    });
}

/** The model that grades an assertion. */
export function graderAt(place: Place, env: Record<string, string>): ModelSpec {
  const entry = entryAt(place, env);
  if (!MODEL.test(entry.id)) throw entry.place.lacks(`grader \`${entry.id}\``);
  return modelOf(entry, env);
}

function entryAt(place: Place, env: Record<string, string>): Entry {
  const [onlyKey, ...more] = typeof place.value === 'string' ? [] : place.keys();
  const isByName = onlyKey !== undefined && onlyKey !== 'id' && more.length === 0;
  const options =
    onlyKey === undefined ? new Place(place.source, {}, place.path) : isByName ? place.at(onlyKey) : place;
  options.allowOnly(['id', 'label', 'config', 'prompts'], 'all');
  const named = onlyKey === undefined || isByName ? place : place.at('id');
  const id = isByName ? onlyKey : named.parse(z.string().min(1));
  // The address of an HTTP provider may have a test's variables, so it is filled for each request.
  return { id: id.startsWith('http') ? id : String(withEnv(id, named, env)), place: named, options };
}

function withEnv(value: unknown, place: Place, env: Record<string, string>): unknown {
  const fill = (tag: string): string => render(tag, { env: { ...process.env, ...env } });
  return rendering(place, () => mapStrings(value, (text) => text.replace(/\{\{\s*env\b[^}]*\}\}/g, fill)));
}

function specOf(entry: Entry, folder: string, env: Record<string, string>): AgentSpec {
  const { id, place, options } = entry;
  if (MODEL.test(id)) return modelOf(entry, env);
  const settings = options.at('config');
  const config = Object.fromEntries(settings.keys().map((key) => [key, settings.at(key).value]));
  if (id === 'echo') return { promptfoo: 'echo', id, config, folder, env };
  if (/^https?(?:$|:\/\/)/.test(id)) {
    settings.allowOnly([...HTTP_SETTINGS, 'maxRetries'], 'all');
    if (config['url'] === undefined && !id.includes('://'))
      throw place.error('An HTTP provider needs `config.url`.');
    return { promptfoo: 'http', id, config: { url: id, ...config }, folder, env };
  }
  const filled = withEnv(config, settings, env) as JsonObject;
  if (id.startsWith('exec:'))
    return { exec: id.slice('exec:'.length).trim(), cwd: folder, env, config: filled };
  if (!/\.[cm]?js$/.test(id)) throw place.lacks(`provider \`${id}\``);
  const [file = ''] = new Place(place.source, id, place.path).files(folder);
  return { promptfoo: 'module', id, config: filled, folder, file: path.relative(folder, file), env };
}

function modelOf({ id, options }: Entry, env: Record<string, string>): ModelSpec {
  const config = options
    .at('config')
    .allowOnly([...Object.keys(SETTINGS), 'generationConfig', 'response_format', 'apiKeyRequired'], 'all');
  const places = [config, config.at('generationConfig').allowOnly(Object.keys(SETTINGS), 'all')];
  const given = places.flatMap((place) =>
    place.keys().flatMap((key) => {
      const ours = ownValue(SETTINGS, key);
      return ours ? [[ours, withEnv(place.at(key).value, place.at(key), env)] as const] : [];
    }),
  );
  const prefix = id.replace(/:.*/s, '').toUpperCase();
  const variable = (name: string): string | undefined => env[`${prefix}_${name}`];
  const settings: JsonObject = {
    model: id,
    // This is promptfoo's default for these two.
    temperature: prefix === 'OPENAI' || prefix === 'ANTHROPIC' ? 0 : undefined,
    baseUrl:
      variable('API_BASE_URL') ??
      variable('BASE_URL') ??
      (process.env[`${prefix}_API_BASE_URL`] || undefined),
    apiKey: variable('API_KEY'),
    ...mapValues(Object.fromEntries(given), (value, key) =>
      key === 'stop' ? [value].flat() : value === '' ? undefined : value,
    ),
    json: jsonFormatAt(config.at('response_format')),
  };
  return config.parse(modelOrSettings, settings);
}

function jsonFormatAt(place: Place): ModelSpec['json'] {
  const [format] = place.itemsWithFiles();
  const type = propertyOf(format?.value, 'type');
  if (!format || type === 'text') return undefined;
  if (type === 'json_object') return true;
  const schema = valueAt(format.value, 'json_schema.schema') ?? propertyOf(format.value, 'schema');
  if (type === 'json_schema' && isObject(schema)) return schema;
  throw format.lacks('form of `response_format`');
}
