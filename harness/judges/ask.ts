import { Deadline, OutOfTimeError } from '../base/deadline.js';
import { firstLineOf } from '../base/errors.js';
import { unlessAborted } from '../base/waiting.js';
import { openModel, type Model } from '../models/index.js';
import { ProviderError, type ModelReply, type ModelSettings } from '../models/model.js';
import { explainStop } from '../models/stop.js';
import type { JudgeFailure, JudgeReply, Opinion } from '../trace/judgement.js';
import type { Secrets } from '../trace/secrets.js';
import type { JudgeInput } from './input.js';
import type { PanelKind } from './instructions.js';
import { promptFor } from './prompt.js';
import { readReply } from './reply.js';
import { similarityOf } from './similarity.js';

/** For one request, with its retries. */
const TIME_LIMIT_MS = 120_000;
const AGAIN = 'Judge it again with `stopline check`.';

/** One question for one judge. Its texts are redacted. */
export interface Request {
  kind: PanelKind | 'similar';
  criteria: string[];
  input: JudgeInput;
  judge: ModelSettings;
  /** The judge's index on the panel. */
  place: number;
}

/** Never throws: any error is returned as a `JudgeFailure`, which is stored like an opinion. */
export async function ask(
  request: Request,
  { secrets, signal }: { secrets: Secrets; signal: AbortSignal },
  limitMs = TIME_LIMIT_MS,
): Promise<JudgeReply> {
  const deadline = new Deadline(limitMs);
  try {
    signal.throwIfAborted();
    const model = openModel(request.judge);
    // A provider's error may quote the key.
    secrets.add(model.secret ?? '');
    return await unlessAborted(signal, deadline.wait(send(model, request, deadline.signal)));
  } catch (error) {
    if (signal.aborted) return { error: 'it was interrupted', fix: AGAIN };
    if (error instanceof ProviderError) return { error: error.message, fix: error.next };
    const late = error instanceof OutOfTimeError;
    return { error: late ? `it gave no reply within ${error.message}` : firstLineOf(error), fix: AGAIN };
  } finally {
    deadline.abort(new Error('The request is over.'));
  }
}

async function send(
  model: Model,
  { kind, criteria, input, place }: Request,
  signal: AbortSignal,
): Promise<JudgeReply> {
  if (kind === 'similar')
    return similarityOf(await model.embed([input.answer, ...criteria], { signal }), criteria);
  const { system, user } = promptFor(kind, criteria, input, place);
  const chat = model.chat(system);
  chat.addUser(user);
  const reply = await chat.step([], { signal });
  const { inputTokens, outputTokens, cost } = reply;
  return { ...opinionIn(reply, kind, input), usage: { inputTokens, outputTokens, cost } };
}

function opinionIn({ text, stop }: ModelReply, kind: PanelKind, input: JudgeInput): Opinion | JudgeFailure {
  if (stop.kind === 'finished') return readReply(kind, text, input);
  if (stop.kind === 'cut-off')
    return { error: 'its reply was cut off', fix: "Raise the judge's `maxOutputTokens`." };
  const { message, fix } = explainStop(stop);
  return { error: message, fix };
}
