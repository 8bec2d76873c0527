import type { EmbeddingModel, LanguageModel } from 'ai';

/*
 * The AI SDK's providers are called through their common interface, below `generateText`. At that level nothing
 * is retried or logged, and a call's arguments arrive as the model wrote them.
 */

export type SdkModel = Extract<LanguageModel, { specificationVersion: 'v3' }>;
export type SdkEmbedder = Extract<EmbeddingModel, { specificationVersion: 'v3' }>;

export type SdkRequest = Parameters<SdkModel['doGenerate']>[0];
export type SdkResult = Awaited<ReturnType<SdkModel['doGenerate']>>;
export type SdkMessage = SdkRequest['prompt'][number];
export type SdkTool = Extract<NonNullable<SdkRequest['tools']>[number], { type: 'function' }>;
export type SdkPart<Role> = Exclude<Extract<SdkMessage, { role: Role }>['content'], string>[number];
