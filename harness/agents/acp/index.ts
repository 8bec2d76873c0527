import path from 'node:path';
import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';
import { LIMITS } from '../../base/limits.js';
import type { ProcessTree } from '../../base/system/process-tree.js';
import { PACKAGE_FOLDER } from '../../base/version.js';
import { within } from '../../base/waiting.js';
import type { SpecWith } from '../../suite/schema/agent.js';
import { StepLimitError, type Agent, type AgentContext, type Answer, type Conversation } from '../agent.js';
import { failureOf, startCommand, type Command } from '../command.js';
import { ExternalAgentLink } from '../external-link.js';
import { asPreamble } from '../history.js';
import { environmentErrorIn } from './errors.js';
import { isAllowedByDefault, SERVER_NAME } from './permissions.js';

const BRIDGE = path.join(PACKAGE_FOLDER, 'dist/harness/gateway/mcp-bridge.js');

/** An agent that speaks the Agent Client Protocol over its standard streams: one process and session an attempt. */
export function acpAgent(name: string, spec: SpecWith<'acp'>): Agent {
  const command = { line: spec.acp, cwd: spec.cwd ?? process.cwd(), env: spec.env ?? {} };
  return {
    name,
    cwd: command.cwd,
    isOutside: true,
    start: (context) =>
      new AcpConversation({ ...command, workspace: context.workspace?.dir }, spec.permissions, context),
  };
}

type AcpSession = { agent: acp.ClientContext; sessionId: string };

class AcpConversation implements Conversation {
  readonly #link: ExternalAgentLink;
  #tree: ProcessTree | undefined;
  #session: Promise<AcpSession> | undefined;
  /** The agent's text since its last tool call. Text before a call is not part of the answer. */
  #text = '';
  #thought = '';
  /** What is known of each tool call. A request for permission may repeat only its id. */
  readonly #calls = new Map<string, acp.ToolCallUpdate>();
  /** The cost of the session so far, as the agent last told it. */
  #cost = 0;

  constructor(
    readonly command: Command,
    readonly permissions: SpecWith<'acp'>['permissions'],
    readonly context: AgentContext,
  ) {
    this.#link = new ExternalAgentLink(context);
  }

  take({ user }: { user: string }): Promise<Answer> {
    return this.#link.turn(user, () => this.#prompt(user).catch((error: unknown) => this.#throwCause(error)));
  }

  async close(): Promise<void> {
    await this.#tree?.stop();
    await this.#link.close();
  }

  async #prompt(text: string): Promise<Answer> {
    // The protocol has no system prompt, so it goes in front of the first message.
    const lead = this.#session ? [] : [this.context.system, asPreamble(this.context.history)];
    const texts = [...lead.filter((each) => each !== undefined), text];
    const { agent, sessionId } = await (this.#session ??= this.#open());
    this.#text = '';
    const prompt = texts.map((each): acp.ContentBlock => ({ type: 'text', text: each }));
    const { stopReason } = await agent.request(acp.methods.agent.session.prompt, { sessionId, prompt });
    // Updates that came before the reply may still be on their way through the SDK's handlers.
    await new Promise(setImmediate);
    this.#recordThought();
    if (stopReason === 'max_turn_requests')
      throw new StepLimitError('The agent reached its own limit of steps.');
    return {
      text: this.#text.trim(),
      cutOff: stopReason === 'max_tokens',
      refused: stopReason === 'refusal',
    };
  }

  async #open(): Promise<AcpSession> {
    const variables = await this.#link.variables();
    const url = variables.STOPLINE_MCP_URL;
    this.context.signal.throwIfAborted();
    const env = { ...this.command.env, ...variables };
    this.#tree = startCommand({ ...this.command, env }, [], 'pipe');
    const { stdin, stdout } = this.#tree.child;
    if (!stdin || !stdout) throw new Error('The command has no standard streams.');
    const { agent } = acp
      .client({ name: 'stopline' })
      .onRequest(acp.methods.client.session.requestPermission, ({ params }) => this.#answerPermission(params))
      .onNotification(acp.methods.client.session.update, ({ params }) => this.#onUpdate(params.update))
      .connect(acp.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>));
    const { agentCapabilities } = await agent.request(acp.methods.agent.initialize, {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: {},
    });
    // ACP requires support for MCP over stdio, while HTTP is optional.
    const server: acp.McpServer = agentCapabilities?.mcpCapabilities?.http
      ? { type: 'http', name: SERVER_NAME, url, headers: [] }
      : {
          name: SERVER_NAME,
          command: process.execPath,
          args: [BRIDGE],
          env: [{ name: 'STOPLINE_MCP_URL', value: url }],
        };
    const { sessionId } = await agent.request(acp.methods.agent.session.new, {
      cwd: this.command.workspace ?? this.command.cwd,
      mcpServers: [server],
    });
    return { agent, sessionId };
  }

  #onUpdate(update: acp.SessionUpdate): void {
    const { trace } = this.context;
    const text = 'content' in update && update.content && 'text' in update.content ? update.content.text : '';
    if (update.sessionUpdate === 'agent_message_chunk')
      this.#text = (this.#text + text).slice(0, LIMITS.output);
    if (update.sessionUpdate === 'agent_thought_chunk')
      this.#thought = (this.#thought + text).slice(0, LIMITS.output);
    if (update.sessionUpdate === 'usage_update' && update.cost) {
      trace.add({ type: 'agent-note', kind: 'usage', detail: update, cost: update.cost.amount - this.#cost });
      this.#cost = update.cost.amount;
    }
    if (update.sessionUpdate !== 'tool_call' && update.sessionUpdate !== 'tool_call_update') return;
    this.#learn(update);
    this.#recordThought();
    if (update.sessionUpdate === 'tool_call') {
      if (this.#text.trim() !== '')
        trace.add({ type: 'message', role: 'assistant', text: this.#text.trim() });
      this.#text = '';
    }
    trace.add({ type: 'agent-note', kind: 'own-tool', detail: update });
  }

  #learn(update: acp.ToolCallUpdate): acp.ToolCallUpdate {
    const told = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const call = {
      toolCallId: update.toolCallId,
      ...this.#calls.get(update.toolCallId),
      ...Object.fromEntries(told),
    };
    this.#calls.set(update.toolCallId, call);
    return call;
  }

  #recordThought(): void {
    if (this.#thought !== '')
      this.context.trace.add({ type: 'agent-note', kind: 'thought', detail: this.#thought });
    this.#thought = '';
  }

  /** By default, allows the page's tools and the workspace's files only. `permissions` overrides that. */
  #answerPermission({ toolCall, options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
    const allowed =
      this.permissions === undefined
        ? isAllowedByDefault(this.#learn(toolCall), this.context)
        : this.permissions === 'allow';
    // Never `allow_always`, which the agent might remember in its next attempt.
    const option = options.find(({ kind }) => kind === (allowed ? 'allow_once' : 'reject_once'));
    const detail = { toolCall, answer: option?.kind ?? 'cancelled' };
    this.context.trace.add({ type: 'agent-note', kind: 'permission', detail });
    return {
      outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
    };
  }

  async #throwCause(error: unknown): Promise<never> {
    if (error instanceof acp.RequestError) throw environmentErrorIn(error, this.command.line) ?? error;
    // If the connection closed, the process's exit explains more than this error does.
    const exit =
      error instanceof StepLimitError || !this.#tree ? undefined : await within(1000, this.#tree.closed);
    throw exit ? failureOf(this.command, exit, this.#tree?.log ?? '') : error;
  }
}
