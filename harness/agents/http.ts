import { EnvironmentError, firstLineOf } from '../base/errors.js';
import { asText, parseJson, valueAt } from '../base/json.js';
import { post, type PostRequest } from '../base/system/network.js';
import { show } from '../base/text.js';
import { fillEnvironment } from '../suite/environment.js';
import { fill, UnfilledError } from '../suite/patterns/template.js';
import type { SpecWith } from '../suite/schema/agent.js';
import { AgentUnavailableError, type Agent, type AgentContext, type Answer } from './agent.js';
import { ExternalAgentLink } from './external-link.js';

const DEFAULT_BODY = { messages: '{{ messages }}', sessionId: '{{ sessionId }}', mcpUrl: '{{ mcpUrl }}' };

/** An endpoint that gets one POST a turn. */
export function httpAgent(name: string, spec: SpecWith<'http'>): Agent {
  const used: string[] = [];
  const headers = fillEnvironment(spec.headers ?? {}, `The agent \`${name}\``, (value) => used.push(value));
  return {
    name,
    isOutside: true,
    start(context) {
      context.trace.secrets.learn(headers);
      for (const value of used) context.trace.secrets.add(value);
      const link = new ExternalAgentLink(context);
      return {
        take: ({ user }) => link.turn(user, (prompt) => ask({ ...spec, headers }, link, prompt)),
        close: () => link.close(),
      };
    },
  };
}

async function ask(spec: SpecWith<'http'>, link: ExternalAgentLink, prompt: string): Promise<Answer> {
  const { history, sessionId, context } = link;
  const cdpUrl = await context.page?.cdpUrl();
  const { body = { ...DEFAULT_BODY, ...(cdpUrl && { cdpUrl: '{{ cdpUrl }}' }) } } = spec;
  const { system, vars } = context;
  const messages = [
    ...(system === undefined ? [] : [{ role: 'system', content: system }]),
    ...history,
    { role: 'user', content: prompt },
  ];
  const mcpUrl = JSON.stringify(body).includes('mcpUrl') ? await link.mcpUrl() : '';
  const scope = {
    prompt,
    history,
    messages,
    system: system ?? '',
    sessionId,
    mcpUrl,
    vars,
    ...(cdpUrl && { cdpUrl }),
  };
  const headers = { 'content-type': 'application/json', ...spec.headers };
  const request = { headers, body: JSON.stringify(fillBody(body, scope)) };
  return { text: answerIn(await sendToEndpoint(new URL(spec.http), request, context), spec) };
}

function fillBody(body: unknown, scope: object): unknown {
  try {
    return fill(body, scope);
  } catch (error) {
    if (!(error instanceof UnfilledError)) throw error;
    throw new EnvironmentError(
      'agent',
      `The agent's \`body\` has \`{{ ${error.path} }}\`, which has no value.`,
      error.path === 'cdpUrl'
        ? 'Give the agent `browser: true`.'
        : `Use one of ${Object.keys(scope).join(', ')}.`,
    );
  }
}

/** Returns the text of a reply that succeeded. */
export async function sendToEndpoint(
  url: URL,
  request: PostRequest,
  { signal, trace }: AgentContext,
): Promise<string> {
  const endpoint = `The agent's endpoint at ${url.host}`;
  const actsBefore = trace.countActs();
  const recordNoReply = (): void => {
    // An endpoint that used the page was working, so the time-out is the agent's own.
    if (trace.countActs() === actsBefore)
      trace.add({
        type: 'environment',
        cause: 'provider',
        message: `${endpoint} never replied.`,
        fix: 'Read its log, or raise `--timeout`.',
      });
  };
  signal.addEventListener('abort', recordNoReply);
  try {
    const { ok, status, text } = await post(url, { ...request, signal });
    if (ok) return text;
    const Failure = [401, 403, 404].includes(status) ? AgentUnavailableError : EnvironmentError;
    throw new Failure(
      'provider',
      `${endpoint} answered ${status}: ${show(text, 300)}`,
      "Check the agent's address and `headers`, and read its log.",
    );
  } catch (error) {
    if (error instanceof EnvironmentError || signal.aborted) throw error;
    throw new EnvironmentError(
      'provider',
      `${endpoint} could not be reached: ${firstLineOf(error)}`,
      'Start it, or correct its address.',
    );
  } finally {
    signal.removeEventListener('abort', recordNoReply);
  }
}

function answerIn(text: string, { answer: path }: SpecWith<'http'>): string {
  if (path === undefined) return text.trim();
  const answer = valueAt(parseJson(text), path);
  if (answer !== undefined) return asText(answer ?? '');
  throw new EnvironmentError(
    'agent',
    `The endpoint's reply has no \`${path}\`: ${show(text, 300)}`,
    "Correct the agent's `answer` path.",
  );
}
