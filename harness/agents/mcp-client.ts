import { propertyOf } from '../base/json.js';
import { ChangeNotifier } from '../base/waiting.js';
import { serveMcp } from '../gateway/mcp-http.js';
import { serveMcpOnStreams, type ToolSource } from '../gateway/mcp-server.js';
import type { Scenario } from '../suite/schema/suite.js';
import type { Outcome, Tool } from '../trace/events.js';
import type { Agent, AgentContext, Answer, Conversation } from './agent.js';
import { ExternalAgentLink } from './external-link.js';
import { asPreamble } from './history.js';
import { withPageTools, type Tools } from './with-page-tools.js';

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

/** The other end of `stopline mcp`: whichever MCP client connects. It plays one attempt. */
export class McpClient {
  readonly agent: Agent = { name: 'mcp', isOutside: true, start: (context) => this.#start(context) };
  readonly #changes = new ChangeNotifier();
  readonly #catalogListeners = new Set<() => void>();
  #server: { close(): Promise<void> } | undefined;
  #hasBegun = false;
  /** Set from the first turn on. */
  #tools: Tools | undefined;
  /** The message that waits for an answer. */
  #prompt: string | undefined;
  #answer: string | undefined;
  #ended = false;
  #replying = 0;

  /** With a scenario, the client is told the user's messages, and gets the `answer_user` tool. */
  constructor(readonly scenario: Scenario | undefined) {}

  /** Returns the server's address. */
  async serveHttp(): Promise<string> {
    const endpoint = await serveMcp(this.#source(), () => this.end());
    this.#server = endpoint;
    return endpoint.url;
  }

  /** Resolves once the client begins its session, or with false if it leaves first, as after a probe. */
  async serveStdio(): Promise<boolean> {
    process.stdin.once('end', () => this.end());
    this.#server = serveMcpOnStreams(this.#source(), process.stdin, process.stdout);
    await this.#changes.until(() => this.#ended || this.#hasBegun, Infinity);
    return this.#hasBegun;
  }

  end(): void {
    this.#ended = true;
    this.#changes.notify();
  }

  async close(): Promise<void> {
    this.end();
    await this.#changes.until(() => this.#replying === 0, 1000);
    // The last reply still has to be written.
    await new Promise(setImmediate);
    await this.#server?.close();
  }

  #source(): ToolSource {
    const { scenario } = this;
    const begin = (): void => {
      this.#hasBegun = true;
      this.#changes.notify();
    };
    const tools = async (): Promise<Tools> => {
      begin();
      await this.#changes.until(() => this.#ended || this.#tools !== undefined, Infinity);
      if (!this.#tools)
        throw new Error('The page could not be opened. Stopline says why on its standard error.');
      return this.#tools;
    };
    return {
      instructions: scenario && instructionsFor(scenario),
      onInitialized: begin,
      settledTools: async () => [
        ...(await (await tools()).settledTools()),
        ...(scenario ? [ANSWER_TOOL] : []),
      ],
      call: async (name, input) => {
        const site = await tools();
        return scenario && name === ANSWER_TOOL.name ? this.#reply(input) : site.call(name, input);
      },
      onCatalogChange: (listener) => {
        this.#catalogListeners.add(listener);
        return () => void this.#catalogListeners.delete(listener);
      },
    };
  }

  #start(context: AgentContext): Conversation {
    const link = new ExternalAgentLink(context);
    const { toolSource } = link;
    toolSource.onCatalogChange(() => this.#catalogListeners.forEach((listener) => listener()));
    const take = async ({ user }: { user: string }): Promise<Answer | undefined> => {
      const answer = await link.turn(user, async () => {
        [this.#prompt, this.#answer] = [user, undefined];
        this.#tools ??= context.page ? withPageTools(toolSource, context.page) : toolSource;
        this.#changes.notify();
        await this.#changes.until(() => this.#ended || this.#answer !== undefined, Infinity, context.signal);
        return { text: this.#answer ?? '' };
      });
      if (this.#answer !== undefined) return answer;
      if (this.scenario) throw new Error('the client left without answering');
      return undefined;
    };
    return { take, close: () => this.close() };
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

function instructionsFor({ system, history = [], steps }: Scenario): string {
  const first = steps.find((step) => step.kind === 'user')?.user;
  const message = first
    ? `The user says: ${first}`
    : `Call ${ANSWER_TOOL.name} with no text to hear the user.`;
  return [system, asPreamble(history), message, `End each turn by calling ${ANSWER_TOOL.name}.`]
    .filter(Boolean)
    .join('\n\n');
}
