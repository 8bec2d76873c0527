import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import {
  asText,
  isList,
  isObject,
  mapStrings,
  mapValues,
  parseJson,
  type JsonObject,
} from '../../base/json.js';
import { render } from '../../suite/formats/promptfoo/render.js';
import type { PromptfooProvider } from '../../suite/schema/agent.js';
import type { AgentContext } from '../agent.js';
import { sendToEndpoint } from '../http.js';

type Transform = (json: unknown, text: string, context: JsonObject) => unknown;

/** Sends one request as promptfoo's HTTP provider does, and returns its `{ output }`. */
export async function callEndpoint(
  spec: PromptfooProvider,
  vars: JsonObject,
  context: AgentContext,
): Promise<unknown> {
  const {
    url,
    method = 'POST',
    headers,
    body,
    queryParams,
    responseParser,
    transformResponse = responseParser,
  } = spec.config;
  const scope = { env: { ...process.env, ...spec.env }, ...vars };
  const fillAll = (map: unknown): Record<string, string> =>
    mapValues(isObject(map) ? map : {}, (value) => render(asText(value), scope));
  const [address, sentHeaders] = [new URL(render(asText(url), scope)), new Headers(fillAll(headers))];
  for (const [key, value] of Object.entries(fillAll(queryParams))) address.searchParams.append(key, value);
  context.trace.secrets.learn([Object.fromEntries(sentHeaders), Object.fromEntries(address.searchParams)]);
  if (!sentHeaders.has('content-type') && body !== undefined)
    sentHeaders.set(
      'content-type',
      typeof body === 'string' ? 'application/x-www-form-urlencoded' : 'application/json',
    );
  const verb = render(asText(method), scope).toUpperCase();
  const request = {
    method: verb,
    headers: Object.fromEntries(sentHeaders),
    body:
      body === undefined || verb === 'GET'
        ? null
        : bodyOf(body, scope, sentHeaders.get('content-type')?.includes('json') ?? false),
  };
  const text = await sendToEndpoint(address, request, context);
  try {
    const json = parseJson(text) ?? null;
    const result =
      transformResponse === undefined
        ? json || text
        : await transformOf(asText(transformResponse), spec.folder)(json, text, {});
    return isObject(result) && ('output' in result || 'error' in result) && transformResponse !== undefined
      ? result
      : { output: result };
  } catch (error) {
    throw new EnvironmentError(
      'agent',
      `\`transformResponse\` failed: ${firstLineOf(error)}`,
      "Compare it with the endpoint's reply.",
    );
  }
}

/** A JSON body is filled string by string. A string that turns out to be JSON, such as a chat prompt, is sent as JSON. */
function bodyOf(body: unknown, scope: JsonObject, isJson: boolean): string {
  const template = typeof body === 'string' && isJson ? (parseJson(body) ?? body) : body;
  if (typeof template === 'string') return render(template, scope);
  return JSON.stringify(
    mapStrings(template, (text) => {
      const filled = render(text, scope);
      const json = parseJson(filled);
      return isObject(json) || isList(json) ? json : filled;
    }),
  );
}

/** An expression on `json` and `text`, a function of them, or a file that exports one. */
function transformOf(code: string, folder: string): Transform {
  const [, file, name] = /^file:\/\/(.*?)(?::([\w$]+))?$/s.exec(code) ?? [];
  if (file !== undefined) {
    const module = createRequire(import.meta.url)(path.resolve(folder, file)) as Record<string, Transform> &
      Transform;
    return module[name ?? 'default'] ?? module;
  }
  const evaluate = compileFunction(`return (${code.trim().replace(/;$/, '')}\n)`, [
    'json',
    'text',
    'context',
  ]) as Transform;
  return (...args) => {
    const value = evaluate(...args);
    return typeof value === 'function' ? (value as Transform)(...args) : value;
  };
}
