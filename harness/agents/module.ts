import { pathToFileURL } from 'node:url';
import { firstLineOf } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import { show } from '../base/text.js';
import type { SpecWith } from '../suite/schema/agent.js';
import type { Tool } from '../trace/events.js';
import { replyOf } from '../trace/outcome.js';
import { AgentUnavailableError, type Agent, type Answer } from './agent.js';
import { ExternalAgentLink } from './external-link.js';
import type { ChatMessage } from './history.js';

/** What a module's default export is called with, once a turn. It returns the answer. */
export interface ModuleTurn {
  prompt: string;
  system: string | undefined;
  history: ChatMessage[];
  vars: JsonObject;
  /** The same for every turn of one attempt. */
  sessionId: string;
  signal: AbortSignal;
  /** The browser's CDP address, if the agent shares the browser. */
  cdpUrl?: string | undefined;
  tools: () => Promise<Tool[]>;
  call: (name: string, input?: unknown) => Promise<unknown>;
}

type Act = (turn: ModuleTurn) => unknown;

/** A JavaScript module that runs inside the harness's own process. */
export function moduleAgent(name: string, spec: SpecWith<'module'>): Agent {
  let loading: Promise<Act> | undefined;
  return functionAgent(name, async (turn) => (await (loading ??= load(spec.module)))(turn));
}

export function functionAgent(name: string, act: Act): Agent {
  return {
    name,
    isOutside: true,
    start(context) {
      const link = new ExternalAgentLink(context);
      const { toolSource, sessionId } = link;
      const { system, vars, signal } = context;
      const ask = async (prompt: string): Promise<Answer> => {
        const tools = (): Promise<Tool[]> => toolSource.settledTools();
        // Copies, so that the module can't change what the trace holds.
        const call = async (tool: string, input: unknown = {}): Promise<unknown> =>
          structuredClone(replyOf(await toolSource.call(tool, structuredClone(input))));
        const copies = structuredClone({ history: link.history, vars });
        const cdpUrl = await context.page?.cdpUrl();
        const text = await act({ prompt, system, ...copies, sessionId, signal, cdpUrl, tools, call });
        if (typeof text === 'string') return { text };
        throw new Error(`it returned ${show(text)}, not text`);
      };
      return { take: ({ user }) => link.turn(user, ask) };
    },
  };
}

async function load(file: string): Promise<Act> {
  const unusable = (why: string): Error =>
    new AgentUnavailableError(
      'agent',
      `The module ${file} can't be used: ${why}`,
      'Its default export must be a function that returns the answer.',
    );
  const loaded = (await import(pathToFileURL(file).href).catch((error: unknown) => {
    throw unusable(firstLineOf(error));
  })) as { default?: unknown };
  if (typeof loaded.default !== 'function') throw unusable('it has no default export that is a function.');
  return loaded.default as Act;
}
