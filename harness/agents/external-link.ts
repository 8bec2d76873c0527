import { randomUUID } from 'node:crypto';
import type { McpEndpoint } from '../gateway/mcp-http.js';
import type { ToolSource } from '../gateway/mcp-server.js';
import type { Outcome } from '../trace/events.js';
import type { AgentContext, Answer } from './agent.js';
import { asChatMessages, type ChatMessage } from './history.js';

/** Gives an external agent (a command, an endpoint, a module or an MCP client) its history and tools. */
export class ExternalAgentLink {
  readonly sessionId = randomUUID();
  /** The turns before this one, as OpenAI chat messages. */
  readonly history: ChatMessage[];
  readonly toolSource: ToolSource;
  #endpoint: Promise<McpEndpoint> | undefined;
  #hasTurn = false;

  constructor(readonly context: AgentContext) {
    const { gateway } = context;
    this.history = asChatMessages(context.history);
    this.toolSource = {
      settledTools: () => gateway.settledTools(),
      call: (name, input) => (this.#hasTurn ? gateway.call(name, input) : this.#refuseOutOfTurn(name)),
      onCatalogChange: (listener) => gateway.host.onChange(listener),
    };
  }

  /** The address of this attempt's MCP server. */
  async mcpUrl(): Promise<string> {
    this.#endpoint ??= import('../gateway/mcp-http.js').then(({ serveMcp }) => serveMcp(this.toolSource));
    const { url, token } = await this.#endpoint;
    this.context.trace.secrets.add(token);
    return url;
  }

  /** The addresses, as a command gets them in its environment. */
  async variables(): Promise<{ STOPLINE_MCP_URL: string; STOPLINE_CDP_URL: string | undefined }> {
    return { STOPLINE_MCP_URL: await this.mcpUrl(), STOPLINE_CDP_URL: await this.context.page?.cdpUrl() };
  }

  /** Lets the agent call tools for as long as it works on the user's message. */
  async turn(prompt: string, work: (prompt: string) => Promise<Answer>): Promise<Answer> {
    this.#hasTurn = true;
    const answer = await work(prompt).finally(() => (this.#hasTurn = false));
    // It may have answered without waiting for its last call.
    await this.context.gateway.idle();
    await this.context.workspace?.recordChanges();
    this.history.push({ role: 'user', content: prompt }, { role: 'assistant', content: answer.text });
    return answer;
  }

  async close(): Promise<void> {
    await (await this.#endpoint)?.close();
  }

  /** Refused, since the effects of a call during a person's turn would be attributed to the person. */
  #refuseOutOfTurn(name: string): Promise<Outcome> {
    const detail = `A call of ${name} outside the agent's turn was refused.`;
    this.context.trace.add({ type: 'agent-note', kind: 'log', detail });
    return Promise.resolve({ status: 'not-delivered', error: 'It is not your turn.' });
  }
}
