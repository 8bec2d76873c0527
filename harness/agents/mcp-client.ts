import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { propertyOf } from '../base/json.js';
import { ChangeNotifier } from '../base/waiting.js';
import { serveMcp } from '../gateway/mcp-http.js';
import { mcpServerFor, type ToolSource } from '../gateway/mcp-server.js';
import type { Outcome, Tool } from '../trace/events.js';
import type { Agent, AgentContext, Answer, Conversation, SharedPage } from './agent.js';
import { ExternalAgentLink } from './external-link.js';
import { asPreamble } from './history.js';
import { withPageTools } from './with-page-tools.js';

interface McpClientOptions {
  /** If set, the server uses HTTP and passes its address here. Otherwise it uses our stdio. */
  onAddress: ((url: string) => void) | undefined;
  /** If true, the client also gets the `answer_user` tool. */
  playsScenario: boolean;
  /** Aborts when the person at the terminal ends the session. */
  endSignal: AbortSignal;
}

const ANSWER_TOOL: Tool = {
  name: 'answer_user',
  description:
    "Sends your answer to the user and ends your turn. It returns the user's next message, if there is one. Call it with no text to hear the current message again.",
  inputSchema: {
    type: 'object',
    properties: { text: { type: 'string', description: 'What you say to the user.' } },
    additionalProperties: false,
  },
  hints: {},
};

/** The agent of `stopline mcp`: whichever MCP client connects. */
export function mcpClientAgent(options: McpClientOptions): Agent {
  return { name: 'mcp', isOutside: true, start: (context) => new ClientConversation(options, context) };
}

class ClientConversation implements Conversation {
  readonly #link: ExternalAgentLink;
  readonly #changes = new ChangeNotifier();
  #serving: Promise<{ close(): Promise<void> }> | undefined;
  /** The message that waits for an answer. */
  #prompt: string | undefined;
  #answer: string | undefined;
  #ended = false;
  #replying = 0;

  constructor(
    readonly options: McpClientOptions,
    readonly context: AgentContext,
  ) {
    this.#link = new ExternalAgentLink(context);
    options.endSignal.addEventListener('abort', () => this.#end());
    this.#ended = options.endSignal.aborted;
  }

  async take({ user }: { user: string }): Promise<Answer | undefined> {
    [this.#prompt, this.#answer] = [user, undefined];
    this.#changes.notify();
    const answer = await this.#link.turn(user, async () => {
      await (this.#serving ??= this.#serve(user));
      await this.#changes.until(
        () => this.#ended || this.#answer !== undefined,
        Infinity,
        this.context.signal,
      );
      return { text: this.#answer ?? '' };
    });
    if (this.#answer !== undefined) return answer;
    if (this.options.playsScenario) throw new Error('the client left without answering');
    return undefined;
  }

  async close(): Promise<void> {
    this.#end();
    await this.#changes.until(() => this.#replying === 0, 1000);
    // The last reply still has to be written.
    await new Promise(setImmediate);
    await (await this.#serving)?.close();
  }

  #end(): void {
    this.#ended = true;
    this.#changes.notify();
  }

  async #serve(firstPrompt: string): Promise<{ close(): Promise<void> }> {
    const [site, shared] = [this.#link.toolSource, this.context.page];
    const page = { ...site, ...(shared && withPageTools(site, withMcpResults(shared))) };
    const instructions = [
      this.context.system,
      asPreamble(this.context.history),
      `The user says: ${firstPrompt}`,
      `End each turn by calling ${ANSWER_TOOL.name}.`,
    ];
    const source: ToolSource = this.options.playsScenario
      ? {
          ...page,
          instructions: instructions.filter(Boolean).join('\n\n'),
          settledTools: async () => [...(await page.settledTools()), ANSWER_TOOL],
          call: (name, input) => (name === ANSWER_TOOL.name ? this.#reply(input) : page.call(name, input)),
        }
      : page;
    if (this.options.onAddress) {
      const endpoint = await serveMcp(source, () => this.#end());
      this.options.onAddress(endpoint.url);
      return endpoint;
    }
    const server = mcpServerFor(source);
    process.stdin.once('end', () => this.#end());
    await server.connect(new StdioServerTransport());
    return server;
  }

  async #reply(input: unknown): Promise<Outcome> {
    const text = propertyOf(input, 'text');
    if (typeof text === 'string' && this.#prompt !== undefined) {
      [this.#answer, this.#prompt] = [text, undefined];
      this.#changes.notify();
    }
    this.#replying++;
    await this.#changes.until(() => this.#ended || this.#prompt !== undefined, Infinity);
    this.#replying--;
    this.#changes.notify();
    return { status: 'completed', output: this.#ended ? { ended: true } : { user: this.#prompt } };
  }
}

/** Any other result would be sent as JSON, with a snapshot's line breaks and quotes escaped. */
function withMcpResults(page: SharedPage): Pick<SharedPage, 'tools' | 'call'> {
  return {
    tools: page.tools,
    async call(name, input) {
      const outcome = await page.call(name, input);
      if (outcome.status !== 'completed') return outcome;
      return { ...outcome, output: { content: [{ type: 'text', text: outcome.output }] } };
    },
  };
}
