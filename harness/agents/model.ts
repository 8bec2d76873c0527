import { OutOfTimeError } from '../base/deadline.js';
import { EnvironmentError } from '../base/errors.js';
import { isObject, parseJson, sameJson } from '../base/json.js';
import { count, seconds } from '../base/text.js';
import type { Chat } from '../models/chat.js';
import { openModel, type Model } from '../models/index.js';
import { ProviderError, type ModelReply, type Retry } from '../models/model.js';
import { explainStop } from '../models/stop.js';
import type { SpecWith } from '../suite/schema/agent.js';
import { endsMidTurn } from '../suite/schema/history.js';
import type { Turn } from '../suite/schema/step.js';
import type { Tool } from '../trace/events.js';
import { replyOf, splitImages } from '../trace/outcome.js';
import {
  AgentUnavailableError,
  RejectedCallError,
  StepLimitError,
  type Agent,
  type AgentContext,
  type Answer,
  type Conversation,
} from './agent.js';
import { withPageTools, type Tools } from './with-page-tools.js';

const DEFAULT_MAX_STEPS = 10;
/** By hand, each field is a step. */
const DEFAULT_MAX_STEPS_ON_PAGE = 30;

/** A model in a plain tool loop, with nothing but the system prompt, the conversation and the catalog. */
export function modelAgent(name: string, spec: SpecWith<'model'>): Agent {
  return {
    name,
    model: spec,
    start(context) {
      const { gateway, page } = context;
      const tools = page ? withPageTools(spec.browser === 'only' ? undefined : gateway, page) : gateway;
      const { maxSteps = page ? DEFAULT_MAX_STEPS_ON_PAGE : DEFAULT_MAX_STEPS } = spec;
      return new ModelConversation(openModel(spec), tools, maxSteps, context);
    },
  };
}

class ModelConversation implements Conversation {
  readonly #chat: Chat;
  readonly #start = performance.now();
  readonly #latencies: number[] = [];
  /** Time spent on failed requests and retry waits, in steps that succeeded in the end. */
  #lostMs = 0;
  #toolsSent: unknown;

  constructor(
    readonly model: Model,
    readonly tools: Tools,
    readonly maxSteps: number,
    readonly context: AgentContext,
  ) {
    context.trace.secrets.add(model.secret ?? '');
    this.#chat = model.chat(context.system);
    for (const entry of context.history) {
      if ('user' in entry) this.#chat.addUser(entry.user);
      else if ('agent' in entry) this.#chat.addEarlier(entry.agent);
      else
        this.#chat.addEarlier({ tool: entry.call.tool, input: entry.call.args, output: entry.call.result });
    }
  }

  async take(turn: Turn): Promise<Answer> {
    const { trace, signal } = this.context;
    const isFirst = this.#latencies.length === 0;
    if (!isFirst || !endsMidTurn(this.context.history, turn.user)) this.#chat.addUser(turn.user);
    for (let step = 0; step < this.maxSteps; step++) {
      const reply = await this.#ask(await this.tools.settledTools());
      this.#record(reply);
      const { text, calls, stop } = reply;
      // The calls in a reply that ended early may lack arguments that the model meant to give.
      if (stop.kind !== 'finished') return this.#endEarly(reply);
      if (calls.length === 0)
        return { text, isJson: isObject(this.#chat.settings.json) && parseJson(text) !== undefined };
      if (text.trim() !== '') trace.add({ type: 'message', role: 'assistant', text });
      for (const call of calls) {
        signal.throwIfAborted();
        const { rest, images } = splitImages(replyOf(await this.tools.call(call.tool, call.input)));
        this.#chat.addResult(call, rest, images);
      }
    }
    throw new StepLimitError(`The model was still calling tools after ${count(this.maxSteps, 'step')}.`);
  }

  /** Returns what there is of the answer if the model itself stopped, and otherwise throws the cause. */
  #endEarly({ text, stop }: ModelReply): Answer {
    const { kind } = stop;
    if (kind === 'cut-off' || kind === 'refused')
      return { text, cutOff: kind === 'cut-off', refused: kind === 'refused' };
    const { message, fix } = explainStop(stop);
    if (kind === 'malformed-call' || kind === 'unknown-tool') throw new RejectedCallError(kind, message);
    throw new EnvironmentError(kind === 'broken' ? 'provider' : kind, message, fix);
  }

  async #ask(tools: Tool[]): Promise<ModelReply> {
    const { trace, signal } = this.context;
    const askedAt = performance.now();
    let lastRetry: Retry | undefined;
    const onRetry = (retry: Retry): void => {
      lastRetry = retry;
      trace.add({ type: 'retry', ...retry });
    };
    // At the time limit the run ignores the agent's errors, so the cause is recorded directly.
    const onAbort = (): void => {
      if (signal.reason instanceof OutOfTimeError)
        this.#recordTimeout(performance.now() - askedAt, lastRetry);
    };
    signal.addEventListener('abort', onAbort);
    try {
      const reply = await this.#chat.step(tools, { signal, onRetry });
      this.#latencies.push(reply.latencyMs);
      if (lastRetry) this.#lostMs += performance.now() - askedAt - reply.latencyMs;
      return reply;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const Kind = error.permanent ? AgentUnavailableError : EnvironmentError;
      throw new Kind('provider', error.message, error.next);
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
  }

  /** Blames the provider for a time-out during a request, unless the request's wait was short or usual. */
  #recordTimeout(waitedMs: number, lastRetry: Retry | undefined): void {
    const stalledMs = waitedMs + this.#lostMs;
    const isShort = stalledMs < (performance.now() - this.#start) / 10;
    const isUsual = this.#latencies.length >= 3 && stalledMs < 2 * Math.max(...this.#latencies);
    if (!lastRetry && (isShort || isUsual)) return;
    const message = `The attempt's time ran out after ${seconds(waitedMs)} with no reply from ${this.model.name}.`;
    this.context.trace.add({
      type: 'environment',
      cause: 'provider',
      message: lastRetry ? `${message} Before that, ${lastRetry.message}` : message,
      fix: lastRetry
        ? 'Lower `--workers`, raise `--timeout`, or run again later.'
        : 'Check that the provider is up, or raise `--timeout` if the model is only slow.',
    });
  }

  #record({ calls: _calls, stop, toolsSent = this.#toolsSent, ...reply }: ModelReply): void {
    this.context.trace.add({
      type: 'model',
      model: this.model.name,
      ...reply,
      stopReason: stop.reason,
      toolsSent: sameJson(toolsSent, this.#toolsSent) ? undefined : toolsSent,
    });
    this.#toolsSent = toolsSent;
  }
}
