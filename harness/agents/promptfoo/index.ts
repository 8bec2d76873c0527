import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { asText, propertyOf, type JsonObject } from '../../base/json.js';
import { show } from '../../base/text.js';
import type { PromptfooProvider } from '../../suite/schema/agent.js';
import { AgentUnavailableError, type Agent, type AgentContext, type Answer } from '../agent.js';
import { ExternalAgentLink } from '../external-link.js';
import { callEndpoint } from './http.js';

interface ProviderClass {
  new (options: JsonObject): { callApi(prompt: string, context: JsonObject, options: JsonObject): unknown };
}

/** A provider of a promptfoo config that is no model and no command: `echo`, an endpoint or a JavaScript class. */
export function promptfooAgent(name: string, spec: PromptfooProvider): Agent {
  // As in promptfoo, one instance answers every test.
  let loading: Promise<InstanceType<ProviderClass>> | undefined;
  const respond = async (prompt: string, link: ExternalAgentLink): Promise<unknown> => {
    if (spec.promptfoo === 'echo') return { output: prompt };
    const { context, sessionId } = link;
    const addresses = { mcpUrl: await link.mcpUrl(), cdpUrl: await context.page?.cdpUrl(), sessionId };
    const vars = structuredClone(context.vars);
    if (spec.promptfoo === 'http') return callEndpoint(spec, { ...addresses, ...vars, prompt }, context);
    const provider = await (loading ??= load(spec));
    return provider.callApi(
      prompt,
      { ...addresses, vars, prompt: { raw: prompt, label: prompt } },
      { abortSignal: context.signal },
    );
  };
  return {
    name,
    isOutside: true,
    start(context) {
      const link = new ExternalAgentLink(context);
      return {
        take: ({ user }) =>
          link.turn(context.wholePrompt ?? user, async (prompt) =>
            answerIn(await respond(prompt, link), context),
          ),
        close: () => link.close(),
      };
    },
  };
}

async function load({
  id,
  folder,
  file = '',
  config,
}: PromptfooProvider): Promise<InstanceType<ProviderClass>> {
  try {
    const module = (await import(pathToFileURL(path.resolve(folder, file)).href)) as {
      default: ProviderClass;
    };
    return new module.default({ id, config: { ...config, basePath: folder } });
  } catch (error) {
    throw new AgentUnavailableError(
      'agent',
      `The provider ${file} can't be used: ${firstLineOf(error)}`,
      'Its default export must be a class with a `callApi` method.',
    );
  }
}

/** Reads promptfoo's `{ output, error, cost, tokenUsage }`. */
function answerIn(response: unknown, { trace }: AgentContext): Answer {
  const [output, error, cost, tokens] = ['output', 'error', 'cost', 'tokenUsage'].map((key) =>
    propertyOf(response, key),
  );
  if (error)
    throw new EnvironmentError(
      'provider',
      `The provider gave an error: ${show(error, 300)}`,
      'Read its log.',
    );
  if (output === undefined || output === null) throw new Error('the provider returned no `output`');
  const [inputTokens, outputTokens] = ['prompt', 'completion'].map(
    (key) => Number(propertyOf(tokens, key)) || undefined,
  );
  if (typeof cost === 'number' || tokens)
    trace.add({
      type: 'agent-note',
      kind: 'usage',
      detail: tokens,
      inputTokens,
      outputTokens,
      cost: typeof cost === 'number' ? cost : undefined,
    });
  return { text: asText(output), isJson: typeof output !== 'string' };
}
