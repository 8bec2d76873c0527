import path from 'node:path';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import {
  asText,
  isList,
  isObject,
  mapStrings,
  parseJson,
  propertyOf,
  type JsonObject,
} from '../../../base/json.js';
import { fromWorkingFolder } from '../../../base/paths.js';
import { readText } from '../../../base/read-text.js';
import type { HistoryEntry } from '../../schema/history.js';
import { Place } from './place.js';
import { render, renderUnlessOpen } from './render.js';
import { rendering } from './vars.js';

export interface Prompt {
  /** The names by which a test or a provider may pick it. The first is shown. */
  names: string[];
  place: Place;
  template: string;
  /** A function that makes the template from a test's variables. */
  script?: string;
}

const FILE = /^(?:file:\/\/[^\n]+|\S+\.(?:txt|md|j2|jsonl?|ya?ml|csv|[cm]?[jt]s|py|rb|sh)(?::\w+)?)$/i;

/** With no `prompts`, each test's variable `prompt` is sent as it is. */
export function promptsAt(place: Place): Prompt[] {
  const { source, value } = place;
  const labelled = isObject(value)
    ? place.keys().map((key) => read(new Place(source, key, [...place.path, key]), [String(value[key])]))
    : place.items().map(readEntry);
  const all = labelled.length > 0 ? labelled.flat() : [{ names: [], place, template: '{{prompt}}' }];
  return all.map((prompt, index) => {
    const [name] = prompt.names;
    const isShared = all.some((other) => other !== prompt && other.names[0] === name);
    return name === undefined || isShared
      ? { ...prompt, names: [`${name ?? 'prompt'} ${index + 1}`, ...prompt.names] }
      : prompt;
  });
}

function readEntry(place: Place): Prompt[] {
  if (!isObject(place.value)) return read(place, []);
  const { id, label, raw } = place.allowOnly(['id', 'label', 'raw', 'display'], ['config', 'function'])
    .value as JsonObject;
  return read(
    place.at(raw === undefined ? 'id' : 'raw'),
    [label, id].filter((name) => typeof name === 'string'),
  );
}

function read(place: Place, names: string[]): Prompt[] {
  const written = place.parse(z.string());
  const [service] = /^(?:exec:|(?:portkey|langfuse|helicone):\/\/)/.exec(written) ?? [];
  if (service !== undefined) throw place.lacks(`prompts from \`${service}\``);
  if (!FILE.test(written)) return [{ names, place, template: written }];
  const script = written.replace(/^file:\/\//, '');
  if (/\.[cm]?js(?::\w+)?$/i.test(script))
    return [{ names: [...names, script], place, template: '', script }];
  const [other] = /\.(?:py|rb|sh|[cm]?ts|csv)(?=(?::\w+)?$)/i.exec(script) ?? [];
  if (other !== undefined) throw place.lacks(`prompts from a \`${other}\` file`);
  return place.files().flatMap((file) =>
    templatesIn(file, place).map((template) => ({
      names: [...names, path.relative(place.folder, file)],
      place,
      template,
    })),
  );
}

function templatesIn(file: string, place: Place): string[] {
  const text = readText(file, fromWorkingFolder(file));
  if (/\.txt$/i.test(file)) return text.split(/^[ \t]*---[ \t]*$/m).flatMap((part) => part.trim() || []);
  if (/\.jsonl$/i.test(file)) return text.split('\n').filter((line) => line.trim() !== '');
  // A file with tags between its messages is no YAML until it is filled.
  const isData = /\.ya?ml$/i.test(file)
    ? !text.includes('{%')
    : parseJson(text) !== undefined && /\.json$/i.test(file);
  if (!isData) return [text];
  const inline = (value: string): string =>
    value.startsWith('file://')
      ? readText(path.resolve(place.folder, value.slice('file://'.length)), value)
      : value;
  return [JSON.stringify(mapStrings(place.open(file).value, inline))];
}

/** A prompt for one test. JSON is filled string by string, so that a quote in a variable can't break it. */
export function renderPrompt(prompt: Prompt, scope: JsonObject, vars: JsonObject): string {
  const { place, script } = prompt;
  const made =
    script === undefined ? prompt.template : place.callScript(script, place.folder, { vars, provider: {} });
  if (propertyOf(made, 'config') !== undefined) throw place.lacks("`config` in a prompt function's result");
  const template = asText(propertyOf(made, 'prompt') ?? made);
  const json = parseJson(template);
  return rendering(place, () =>
    isList(json) || isObject(json)
      ? JSON.stringify(
          mapStrings(json, (text) => render(text, scope)),
          null,
          2,
        )
      : renderUnlessOpen(template, scope),
  );
}

const textParts = z.array(z.object({ type: z.enum(['text', 'input_text']), text: z.string() }));
const chat = z.array(
  z.strictObject({
    role: z.enum(['system', 'developer', 'user', 'assistant']),
    content: z.union([z.string(), textParts.transform((parts) => parts.map(({ text }) => text).join('\n'))]),
  }),
);

interface ChatPrompt {
  system: string | undefined;
  history: HistoryEntry[] | undefined;
  user: string;
}

/** A filled prompt that is a list of chat messages, taken apart. Undefined for any other. */
export function asChat(text: string, place: Place): ChatPrompt | undefined {
  const value: unknown = text.trimStart().startsWith('- role:')
    ? rendering(place, (): unknown => parseYaml(text))
    : parseJson(text);
  if (!isList(value) || propertyOf(value[0], 'role') === undefined) return undefined;
  const messages = chat.safeParse(value).data;
  if (!messages) throw place.lacks('chat messages with images, tools or names');
  const start = messages.findIndex(({ role }) => role === 'user' || role === 'assistant');
  const [last, dialogue] = [messages.at(-1), messages.slice(start, -1)];
  if (last?.role !== 'user' || dialogue.some(({ role }) => role === 'system' || role === 'developer'))
    throw place.lacks("chat prompts that don't start with their system messages and end with the user's");
  const history = dialogue.map(({ role, content }) =>
    role === 'user' ? { user: content } : { agent: content },
  );
  return {
    system:
      messages
        .slice(0, start)
        .map(({ content }) => content)
        .join('\n\n') || undefined,
    history: history.length > 0 ? history : undefined,
    user: last.content,
  };
}
