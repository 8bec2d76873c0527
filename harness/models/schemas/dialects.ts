import type { NameRule } from '../name-map.js';

/** What a family of models takes as a tool's schema. None takes `anyOf`, `oneOf` or `allOf` at the top. */
export interface Dialect {
  label: string;
  parameterNames?: NameRule;
  /** Set if its model sees only types, descriptions, properties, items and lists of choices. */
  hasFewKeywords?: boolean;
  refusesEmptyChoice?: boolean;
  /** Set if it passes over a top level that it can't read, where the others refuse the request. */
  isLenient?: boolean;
}

export const DIALECTS = {
  openai: { label: 'OpenAI' },
  anthropic: { label: 'Anthropic', parameterNames: { refused: /[^\w.-]/g, startsWithLetter: false } },
  google: {
    label: 'Gemini',
    parameterNames: { refused: /\W/g, startsWithLetter: true },
    hasFewKeywords: true,
    refusesEmptyChoice: true,
  },
  ollama: { label: 'Ollama', hasFewKeywords: true, isLenient: true },
} satisfies Record<string, Dialect>;

/** A gateway with OpenAI's API hands schemas on to the model's maker, so there the model's name decides. */
export function dialectBehindGateway(modelId: string): Dialect {
  if (/\bgemini\b/i.test(modelId)) return DIALECTS.google;
  return /\bclaude\b/i.test(modelId) ? DIALECTS.anthropic : DIALECTS.openai;
}
