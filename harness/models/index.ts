import { openChat } from './chat.js';
import { embed } from './embed.js';
import { keyVariableOf } from './endpoint.js';
import type { Model, ModelSettings } from './model.js';

export { secretIn } from './endpoint.js';

/** Validates nothing: a missing key throws a `ProviderError` at the first request. */
export function openModel(settings: ModelSettings): Model {
  return {
    name: settings.model,
    keyVariable: keyVariableOf(settings),
    chat: (system) => openChat(settings, system),
    embed: (texts, options) => embed(settings, texts, options),
  };
}
