import { Chat } from './chat.js';
import { embed } from './embed.js';
import { asSecret, keyOf, keyVariableOf } from './endpoint.js';
import type { ModelSettings, RequestOptions } from './model.js';

export interface Model {
  /** `PROVIDER:MODEL`. */
  name: string;
  /** The variable that its key is read from. */
  keyVariable: string | undefined;
  /** Its key, to be redacted. */
  secret: string | undefined;
  chat(system: string | undefined): Chat;
  /** One vector for each text. */
  embed(texts: string[], options: RequestOptions): Promise<number[][]>;
}

/** Validates nothing: a missing key throws a `ProviderError` at the first request. */
export function openModel(settings: ModelSettings): Model {
  return {
    name: settings.model,
    keyVariable: keyVariableOf(settings),
    secret: asSecret(keyOf(settings)),
    chat: (system) => new Chat(settings, system),
    embed: (texts, options) => embed(settings, texts, options),
  };
}
