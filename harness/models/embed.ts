import { ProviderError, type ModelSettings, type RequestOptions } from './model.js';
import { request } from './request.js';

/** Google's limit for one request. The other providers allow more. */
const BATCH = 100;

export async function embed(
  settings: ModelSettings,
  texts: string[],
  options: RequestOptions,
): Promise<number[][]> {
  const vectors: number[][] = [];
  for (let start = 0; start < texts.length; start += BATCH) {
    const values = texts.slice(start, start + BATCH);
    const { result } = await request(settings, options, (client) => {
      if (client.embedder) return client.embedder().doEmbed({ values, abortSignal: options.signal });
      throw new ProviderError(
        `${settings.model} makes no embeddings.`,
        'Use an embedding model of `openai`, `google` or `ollama`.',
        true,
      );
    });
    if (result.embeddings.length !== values.length) {
      throw new ProviderError(
        `${settings.model} did not return one vector for each text.`,
        'Check that it is an embedding model.',
        false,
      );
    }
    vectors.push(...result.embeddings);
  }
  return vectors;
}
